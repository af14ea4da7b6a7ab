// The scripts that an export adds for an engine: name, template, and whether characters share it.
#pragma once

// clang-format off
#define GODOT_FILES \
    {"{{stem}}_body.gd", "godot/body.gd.in", false}, \
    {"{{stem}}_swarm.gd", "godot/swarm.gd.in", false}, \
    {"{{runtime}}_nodes.gd", "godot/nodes.gd.in", true}, \
    {"{{runtime}}_level.gd", "godot/level.gd.in", true},

#define UNITY_FILES \
    {"{{Id}}Agent.cs", "unity/agent.cs.in", false}, \
    {"{{runtime|pascal}}Unity.cs", "unity/shared.cs.in", true},
// clang-format on
