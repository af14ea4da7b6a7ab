"""Translates the subset of C that laws are written in.

reader reads it into a tree. c writes that as it is. The other languages first have it lowered to
operations on plain values (lowering, optimizer, statements), and are then written from that.
"""

from .c import C
from .csharp import CSharp
from .gdscript import GDScript
from .javascript import JavaScript
from .language import Language
from .lua import Lua

LANGUAGES: dict[str, type[Language]] = {
    "c": C,
    "csharp": CSharp,
    "gdscript": GDScript,
    "js": JavaScript,
    "lua": Lua,
}
