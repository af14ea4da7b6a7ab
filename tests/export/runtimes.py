"""Builds and runs the replay of each language. Each function takes a folder with a script and the
files of each module, and returns what the replay printed."""

import os
import re
import shutil
import unittest
from pathlib import Path

from recording import call

REPLAYS = Path(__file__).resolve().parent / "replay"
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"]
MCS = ["-warnaserror", "-r:System.Numerics", "-optimize"]
PROJECT = """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
<OutputType>Exe</OutputType><TargetFramework>net{version}.0</TargetFramework>
<Nullable>enable</Nullable><TreatWarningsAsErrors>true</TreatWarningsAsErrors>
<DefaultItemExcludes>*/**</DefaultItemExcludes>
<UseAppHost>false</UseAppHost><InvariantGlobalization>true</InvariantGlobalization>
<PredefinedCulturesOnly>false</PredefinedCulturesOnly>
</PropertyGroup></Project>"""
NO_PACKAGES = "<configuration><packageSources><clear/></packageSources></configuration>"
LOVE_SETTINGS = """function love.conf(settings)
  for name in pairs(settings.modules) do settings.modules[name] = name == "event" end
end
"""


def need(*names):
    for name in names:
        if name and shutil.which(name):
            return name
    raise unittest.SkipTest(f"{names[-1]} is not installed")


def godot4():
    for name in (os.environ.get("GODOT4"), "godot4", "godot"):
        if name and shutil.which(name) and call(name, "--headless", "--version").startswith("4"):
            return name
    raise unittest.SkipTest("there is no Godot 4: put godot4 on the PATH, or set GODOT4")


def run_godot(program, folder, script, *arguments):
    """A broken script makes Godot hang."""
    (folder / "project.godot").touch()
    home = {f"XDG_{kind}_HOME": str(folder / ".home") for kind in ("DATA", "CONFIG", "CACHE")}
    command = ["sh", "-c", '"$@" 2>&1', "sh", program, "--headless", "--path", folder, "-s", script]
    output = call("timeout", 400, *command, *arguments, env={**os.environ, **home})
    assert "SCRIPT ERROR" not in output, output[output.index("SCRIPT ERROR") :][:2000]
    return output


def list_modules(folder, modules, suffix):
    names = (next(file.name for file in files[::-1] if file.suffix == suffix) for files in modules)
    (folder / "modules.txt").write_text("".join(f"{name}\n" for name in names), encoding="utf-8")


def declared(files, pattern):
    return re.search(pattern, files[0].read_text(encoding="utf-8"))[1]


def c_family(folder, modules, *compiler):
    """All the headers go into one file, as they might in a game."""
    names = [declared(files, r"Steering (\w+)_steering\(const") for files in modules]
    lines = [f'#include "{files[0].name}"' for files in modules]
    rows = (f"{{{n}_read_variant, {n}_steering, {n}_step, {n}_swarm}}" for n in names)
    lines.append(f"static const Module MODULES[] = {{{', '.join(rows)}}};\n")
    (folder / "modules.h").write_text("\n".join(lines), encoding="utf-8")
    source = REPLAYS / "replay.c.in"
    call(need(compiler[0]), *compiler[1:], *WARNINGS, "-I.", source, "-oreplay", "-lm", cwd=folder)
    return call(folder / "replay", cwd=folder)


def gcc(folder, modules):
    return c_family(folder, modules, "gcc", "-std=c99", "-xc")


def gxx(folder, modules):
    return c_family(folder, modules, "g++", "-std=c++11", "-xc++")


def write_csharp_jobs(folder, modules):
    names = [declared(files, r"public sealed class (\w+)Steering") for files in modules]
    job = (REPLAYS / "Job.cs").read_text()
    (folder / "Jobs.cs").write_text("".join(job.replace("Subject", name) for name in names))
    (folder / "modules.txt").write_text("".join(f"{name}Job\n" for name in names))
    shutil.copy(REPLAYS / "Replay.cs", folder)


def mono(folder, modules):
    write_csharp_jobs(folder, modules)
    call(need("mcs"), *MCS, "-out:replay.exe", *folder.glob("*.cs"), cwd=folder)
    return call(need("mono"), "replay.exe", cwd=folder)


def build_with_dotnet(folder, name):
    """Compiles a folder as a new project would, with nothing fetched, and returns how to run it."""
    program = need("dotnet")
    version = call(program, "--version").split(".")[0]
    (folder / f"{name}.csproj").write_text(PROJECT.format(version=version))
    (folder / "nuget.config").write_text(NO_PACKAGES)
    env = {**os.environ, "DOTNET_CLI_HOME": str(folder / ".home"), "DOTNET_NOLOGO": "1"}
    env["DOTNET_CLI_TELEMETRY_OPTOUT"] = "1"
    options = ["--disable-build-servers", "-c", "Release", "-o", "built"]
    call(program, "build", *options, cwd=folder, env=env)
    return [program, folder / "built" / f"{name}.dll"]


def dotnet(folder, modules):
    write_csharp_jobs(folder, modules)
    return call(*build_with_dotnet(folder, "replay"), cwd=folder)


def node(folder, modules):
    list_modules(folder, modules, ".mjs")
    return call(need("node"), REPLAYS / "replay.mjs", cwd=folder)


def lua(program):
    def run(folder, modules):
        list_modules(folder, modules, ".lua")
        return call(need(program), REPLAYS / "replay.lua", cwd=folder)

    return run


def love(folder, modules):
    """With no window, and with LÖVE's own way to find a module."""
    list_modules(folder, modules, ".lua")
    (folder / "conf.lua").write_text(LOVE_SETTINGS)
    (folder / "main.lua").write_text((REPLAYS / "replay.lua").read_text() + "love.event.quit()\n")
    return call("timeout", 400, need("love"), ".", cwd=folder)


def godot(folder, modules):
    list_modules(folder, modules, ".gd")
    shutil.copy(REPLAYS / "replay.gd", folder)
    return run_godot(godot4(), folder, "replay.gd")


RUNTIMES = {
    "c": {"Gcc": gcc, "Gxx": gxx},
    "csharp": {"Mono": mono, "Dotnet": dotnet},
    "js": {"Node": node},
    "lua": {"Lua51": lua("lua5.1"), "Lua54": lua("lua5.4"), "LuaJit": lua("luajit"), "Love": love},
    "godot": {"Godot4": godot},
}
