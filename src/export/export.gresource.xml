<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/export">
    <file>kernel-c.txt</file>
    <file>kernel-csharp.txt</file>
    <file>kernel-gdscript.txt</file>
    <file>kernel-js.txt</file>
    <file>kernel-lua.txt</file>
    <file alias="c/character.h.in">templates/c/character.h.in</file>
    <file alias="c/json.h.in">templates/c/json.h.in</file>
    <file alias="c/runtime.h.in">templates/c/runtime.h.in</file>
    <file alias="csharp/character.cs.in">templates/csharp/character.cs.in</file>
    <file alias="csharp/json.cs.in">templates/csharp/json.cs.in</file>
    <file alias="csharp/runtime.cs.in">templates/csharp/runtime.cs.in</file>
    <file alias="godot/character.gd.in">templates/godot/character.gd.in</file>
    <file alias="godot/runtime.gd.in">templates/godot/runtime.gd.in</file>
    <file alias="js/character.d.mts.in">templates/js/character.d.mts.in</file>
    <file alias="js/character.mjs.in">templates/js/character.mjs.in</file>
    <file alias="js/runtime.d.mts.in">templates/js/runtime.d.mts.in</file>
    <file alias="js/runtime.mjs.in">templates/js/runtime.mjs.in</file>
    <file alias="lua/character.lua.in">templates/lua/character.lua.in</file>
    <file alias="lua/json.lua.in">templates/lua/json.lua.in</file>
    <file alias="lua/runtime.lua.in">templates/lua/runtime.lua.in</file>
    <file alias="godot/body.gd.in">templates/godot/body.gd.in</file>
    <file alias="godot/fields.gd.in">templates/godot/fields.gd.in</file>
    <file alias="godot/level.gd.in">templates/godot/level.gd.in</file>
    <file alias="godot/nodes.gd.in">templates/godot/nodes.gd.in</file>
    <file alias="godot/steering.gd.in">templates/godot/steering.gd.in</file>
    <file alias="godot/swarm.gd.in">templates/godot/swarm.gd.in</file>
    <file alias="unity/agent.cs.in">templates/unity/agent.cs.in</file>
    <file alias="unity/agent-base.cs.in">templates/unity/agent-base.cs.in</file>
    <file alias="unity/level.cs.in">templates/unity/level.cs.in</file>
    <file alias="unity/shared.cs.in">templates/unity/shared.cs.in</file>
    <file alias="unity/stage.cs.in">templates/unity/stage.cs.in</file>
  </gresource>
</gresources>
