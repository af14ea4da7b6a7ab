#!/bin/sh
# Exports each character of dungeon.json into ai/. Usage: export.sh [STEERLAB_CLI]
set -eu
here=$(dirname "$0")
for group in chaser bat grunt wolf archer charger; do
  "${1:-steerlab-cli}" export "$here/dungeon.json" --group "$group" --format godot -o "$here/ai"
done
