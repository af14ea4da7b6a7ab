"""A file of the subset, parted into what pycparser reads and the comments that it refuses."""

import re
from typing import Any


class SubsetError(Exception):
    """A construct that the exports cannot translate. The message starts with its file and line."""


def refuse(node: Any, cause: str) -> SubsetError:
    return SubsetError(f"{node.coord.file}:{node.coord.line}: {cause}")


class Source:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.code: list[str] = []
        self.comments: list[str | None] = []
        self.includes = re.findall(r'^#include "(.+)"', text, re.MULTILINE)
        for number, line in enumerate(text.splitlines(), 1):
            code, slashes, comment = line.partition("//")
            if code.startswith(("#pragma once", "#include")):
                code = ";"
            elif code.lstrip().startswith("#") or "/*" in code:
                raise SubsetError(f"{name}:{number}: laws have no macros and only // comments")
            code = re.sub(r"^LAW\b", "static inline", code)
            self.code.append(re.sub(r"^ROUTINE\b", "static", code))
            self.comments.append(comment.lstrip("/<").strip() if slashes else None)

    def text(self) -> str:
        return f'#line 1 "{self.name}"\n' + "\n".join(self.code) + "\n"

    def beside(self, line: int) -> str:
        return self.comments[line - 1] or ""

    def above(self, line: int) -> list[str | None]:
        """The comments between a line and the code before it, with None for a blank line."""
        start = line - 1
        while start > 0 and not self.code[start - 1].strip():
            start -= 1
        return self.comments[start : line - 1]
