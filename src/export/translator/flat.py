"""What the languages share that are given lowered functions: all but C."""

from abc import abstractmethod
from typing import Mapping

from . import natives, tree
from .language import Language
from .layout import Text
from .lowering import Grow, Program, Result, Scratch
from .shapes import Shapes
from .tree import ARRAY, Expression, Statement


def operation(node: Expression, operator: str, *sides: Expression) -> Expression:
    return tree.Binary(node.type, operator, *sides)


def bit_test(node: tree.Call) -> Expression:
    one, zero = tree.Literal("int", 1), tree.Literal("int", 0)
    bit = tree.Binary("int", "&", tree.Binary("int", ">>", *node.arguments), one)
    return operation(node, "!=", bit, zero)


def is_integer_division(node: Expression) -> bool:
    return isinstance(node, tree.Binary) and node.operator == "/" and node.type in tree.INTEGERS


class FlatLanguage(Language):
    ALIASES: Mapping[str, str] = {"float": "double", "Name": "Text"}
    INTERLEAVES = False
    NATIVES = natives.SCALAR | natives.COMPILED
    FUNCTIONS: Mapping[str, str] = {}  # Its names for the calls that natives.py leaves.
    JOIN = "+"  # Of two texts.
    GAP = 1  # Blank lines between definitions.

    def __init__(self, definitions: tree.Definitions) -> None:
        super().__init__(definitions)
        self.shapes = Shapes(definitions, dict(self.ALIASES), self.INTERLEAVES)
        self.program = Program(self.shapes, self.NATIVES, self.is_free)
        self.results: dict[str, Result] = {}  # Those that were used, by name.

    @abstractmethod
    def record(self, name: str, members: list[tuple[tree.Field, int]]) -> None:
        """Writes a record, from its plain members and the sizes that its arrays start with."""

    @abstractmethod
    def function(self, function: tree.Function) -> None:
        """Writes a lowered function."""

    @abstractmethod
    def enlargement(self, array: Expression, size: Expression) -> Statement:
        """What gives a short array at least a size or, if it holds records, one more of them."""

    @abstractmethod
    def workspace(self) -> None:
        """Declares the scratch arrays, and the places for results."""

    def is_free(self, name: str) -> bool:
        """Whether a local may have this name."""
        function = self.definitions.get(name)
        is_called = isinstance(function, tree.Function) and name not in self.program.inlined
        return not is_called and name not in self.RESERVED

    def is_record(self, name: str) -> bool:
        return tree.is_record(name, self.definitions)

    def function_name(self, name: str) -> str:
        return self.cased(name)

    def law_call(self, node: tree.Call) -> Text:
        is_own = node.name in self.program.lowered
        name = self.function_name(node.name) if is_own else self.FUNCTIONS[node.name]
        return self.call(name, node.arguments)

    def native(self, node: Expression) -> Expression:
        if isinstance(node, Result):
            name = self.cased(f"{node.type.split()[0].lower()}_result_{node.index}")
            self.results[name] = node
            return tree.Builtin(node.type, name)
        if isinstance(node, Scratch):
            return tree.Builtin(node.type, self.cased(node.name))
        if isinstance(node, tree.Call) and node.name in ("same_text", "joined"):
            return operation(node, self.JOIN if node.type == "Text" else "==", *node.arguments)
        return node

    def grow(self, array: Expression, size: Expression) -> None:
        is_short = tree.Binary("bool", "<", tree.Call("int", "CAPACITY", [array]), size)
        body = [self.enlargement(array, size)]
        has_records = self.is_record(tree.item_type(array.type))
        self.statement(tree.While(is_short, body) if has_records else tree.If(is_short, body, []))

    def statement(self, node: Statement) -> None:
        self.grow(node.array, node.size) if isinstance(node, Grow) else super().statement(node)

    def start(self, comment: list[str]) -> None:
        self.lines += [""] * self.GAP
        self.comment(comment)

    def members(self, record: tree.Struct) -> list[tuple[tree.Field, int]]:
        """A fixed array of records starts empty, and is given room like any other."""
        return [
            (
                tree.Field(part.type, part.named(field.name), "" if index else field.comment),
                0 if self.is_record(part.type.removesuffix(ARRAY)) else field.size * part.stride,
            )
            for field in record.fields
            for index, part in enumerate(self.shapes.parts(field.type))
        ]

    def records(self) -> None:
        for record in self.definitions.values():
            if isinstance(record, tree.Struct) and record.is_record:
                self.start(record.comment)
                self.record(record.name, self.members(record))

    def functions(self, entries: list[str]) -> None:
        for name in self.definitions:
            if name in entries:
                self.program.lower(name, is_entry=True)
        for lowered in self.program.lowered.values():
            self.start(lowered.function.comment)
            self.function(lowered.function)
        self.start([])
        self.workspace()

    def write(self, entries: list[str]) -> None:
        self.records()
        self.functions(entries)
