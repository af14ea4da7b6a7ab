"""How structs, records and arrays are stored where there are only plain values and objects."""

from dataclasses import dataclass

from . import tree
from .tree import ARRAY

Path = tuple[str, ...]


@dataclass
class Part:
    """One plain value of a larger one."""

    path: Path
    type: str
    stride: int = 1  # In an array, the number of places that one item takes.

    def named(self, prefix: str) -> str:
        return "_".join((prefix, *self.path))


class Shapes:
    def __init__(
        self, definitions: tree.Definitions, aliases: dict[str, str], interleaves: bool
    ) -> None:
        self.definitions = definitions
        self.aliases = aliases  # The types that the language does not tell apart.
        self.interleaves = interleaves  # An array of structs is one array, not one for each member.
        self.known: dict[str, list[Part]] = {}

    def plain(self, name: str) -> str:
        return self.aliases.get(name, name)

    def parts(self, name: str) -> list[Part]:
        if name not in self.known:
            self.known[name] = self.split(name)
        return self.known[name]

    def split(self, name: str) -> list[Part]:
        struct = self.definitions.get(name)
        if name.endswith(ARRAY):
            items = self.parts(tree.item_type(name))
            types = {"int" if item.type == "bool" else item.type for item in items}
            if self.interleaves and len(items) > 1:
                return [Part((), ("int" if types == {"int"} else "double") + ARRAY, len(items))]
            return [Part(e.path, ("int" if e.type == "bool" else e.type) + ARRAY) for e in items]
        if isinstance(struct, tree.Struct) and not struct.is_record and name not in self.aliases:
            fields = (
                (field.name, part) for field in struct.fields for part in self.parts(field.type)
            )
            return [Part((member, *part.path), part.type) for member, part in fields]
        return [] if name == "void" else [Part((), self.plain(name))]

    def span(self, owner: str, member: str) -> slice:
        """Where a member's parts lie among those of its struct."""
        found = [i for i, part in enumerate(self.parts(owner)) if part.path[:1] == (member,)]
        return slice(found[0], found[-1] + 1)
