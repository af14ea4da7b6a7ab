"""Breaks code into lines. A group stays on one line if it fits, and otherwise breaks at each of
its own gaps."""

from dataclasses import dataclass
from typing import Sequence, Union

WIDTH = 100


@dataclass
class Gap:
    flat: str = " "


@dataclass
class IfBroken:
    text: str


@dataclass
class Indent:
    content: "Text"


@dataclass
class Group:
    content: "Text"


class Chain(Group):
    """Operands and their operators, with no brackets of their own."""


Text = Union[str, Gap, IfBroken, Indent, Group, Sequence["Text"]]
Pending = list[tuple[int, bool, Text]]  # Depth, whether its group is broken, and text; last first.


def bracketed(opening: Text, items: Sequence[Text], closing: str, padding: str = "") -> Text:
    """On one line, or with the items on as few lines of their own as they need."""
    if not items:
        return [opening, closing]
    rest: list[Text] = [[",", Group([Gap(), item])] for item in items[1:]]
    return [opening, Group([Indent([Gap(padding), items[0], rest]), Gap(padding), closing])]


def fits(room: int, pending: Pending) -> bool:
    """Whether what is pending reaches its next line break within the room."""
    while pending and room >= 0:
        depth, broken, text = pending.pop()
        if isinstance(text, str):
            room -= len(text)
        elif isinstance(text, Gap):
            if broken:
                return True
            room -= len(text.flat)
        elif isinstance(text, IfBroken):
            room -= len(text.text) if broken else 0
        elif isinstance(text, (Indent, Group)):
            pending.append((depth, broken, text.content))
        else:
            pending.extend((depth, broken, part) for part in reversed(text))
    return room >= 0


def on_one_line(text: Text) -> str:
    if isinstance(text, str):
        return text
    if isinstance(text, (Indent, Group)):
        return on_one_line(text.content)
    if isinstance(text, (Gap, IfBroken)):
        return text.flat if isinstance(text, Gap) else ""
    return "".join(map(on_one_line, text))


def lay_out(whole: Text, base_depth: int, indent: str) -> list[str]:
    line = indent * base_depth + on_one_line(whole)
    if len(line.expandtabs(4)) <= WIDTH:
        return [line]
    lines = [indent * base_depth]
    pending: Pending = [(base_depth, False, whole)]
    while pending:
        depth, broken, text = pending.pop()
        if isinstance(text, str):
            lines[-1] += text
        elif isinstance(text, Gap) and broken:
            lines.append(indent * depth)
        elif isinstance(text, Gap):
            lines[-1] += text.flat
        elif isinstance(text, IfBroken):
            lines[-1] += text.text if broken else ""
        elif isinstance(text, Indent):
            pending.append((depth + broken, broken, text.content))
        elif isinstance(text, Group):
            room = WIDTH - len(lines[-1].expandtabs(4))
            too_long = not fits(room, [*pending, (depth, False, text.content)])
            pending.append((depth, too_long, text.content))
        else:
            pending.extend((depth, broken, part) for part in reversed(text))
    return lines
