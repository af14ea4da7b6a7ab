# shellcheck shell=bash disable=SC2034
# What the scripts of this folder share.

host=x86_64-w64-mingw32
source_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/steerlab/windows
prefix=$cache/prefix

export WINEPREFIX=$cache/wine WINEDEBUG=-all LANG=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=d'
