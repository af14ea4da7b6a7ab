"""The subset of C that laws are written in, as a typed tree. A type is its name in C."""

from dataclasses import dataclass, field
from typing import Iterator

INTEGERS = ("int", "long long")
REALS = ("float", "double")
NUMBERS = INTEGERS + REALS  # From narrowest to widest.
TEXTS = ("Name", "Text")  # In C, a record holds a copy of a Name, and points at a Text.
ARRAY = "[]"  # Ends the type of an array.

Value = bool | int | float | str


@dataclass
class Expression:
    type: str


@dataclass
class Literal(Expression):
    value: Value
    name: str = ""  # Of the constant that it is.


@dataclass
class Local(Expression):
    name: str


@dataclass
class Member(Expression):
    owner: Expression
    name: str


@dataclass
class Element(Expression):
    array: Expression
    index: Expression


@dataclass
class Unary(Expression):
    operator: str
    operand: Expression


@dataclass
class Binary(Expression):
    operator: str
    left: Expression
    right: Expression


@dataclass
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@dataclass
class Cast(Expression):
    operand: Expression


@dataclass
class Call(Expression):
    name: str
    arguments: list[Expression]


@dataclass
class Build(Expression):
    """A whole struct."""

    fields: dict[str, Expression]


@dataclass
class Builtin(Expression):
    """What a language has of its own, spelled as it stands: a value, a function or a method."""

    text: str
    arguments: list[Expression] | None = None
    receiver: Expression | None = None


@dataclass
class Statement:
    # The comment lines above it; None stands for a blank line.
    above: list[str | None] = field(default_factory=list, kw_only=True)


@dataclass
class Declare(Statement):
    local: Local
    value: Expression | None


@dataclass
class DeclareArray(Statement):
    local: Local
    size: int


@dataclass
class Assign(Statement):
    target: Expression
    value: Expression


@dataclass
class Evaluate(Statement):
    value: Expression


@dataclass
class Reserve(Statement):
    array: Expression
    count: Expression


@dataclass
class If(Statement):
    condition: Expression
    then: list[Statement]
    otherwise: list[Statement]


@dataclass
class For(Statement):
    """Counts from `start` up to, but not including, `end`."""

    counter: Local
    start: Expression
    end: Expression
    body: list[Statement]


@dataclass
class While(Statement):
    condition: Expression
    body: list[Statement]


@dataclass
class Break(Statement):
    pass


@dataclass
class Continue(Statement):
    pass


@dataclass
class Return(Statement):
    value: Expression | None


@dataclass
class Definition:
    name: str
    comment: list[str]


@dataclass
class Constant(Definition):
    value: Literal


@dataclass
class Enumeration(Definition):
    """Another name for int."""


@dataclass
class Field:
    type: str
    name: str
    comment: str = ""
    size: int = 0  # Of an array that lies within its record, in C.


@dataclass
class Struct(Definition):
    fields: list[Field]
    is_record: bool = False  # Changed in place and passed by reference.


@dataclass
class Function(Definition):
    result: str
    parameters: list[Local]
    body: list[Statement]
    is_routine: bool = False  # Never inlined.


Definitions = dict[str, Definition]


def walk(node: object) -> Iterator[Expression | Statement]:
    """Every expression and statement at or below a node, or a list of nodes."""
    pending = [node]
    while pending:
        node = pending.pop()
        if isinstance(node, (Expression, Statement)):
            yield node
            pending.extend(vars(node).values())
        elif isinstance(node, list):
            pending.extend(node)
        elif isinstance(node, dict):
            pending.extend(node.values())


def is_record(name: str, definitions: Definitions) -> bool:
    struct = definitions.get(name)
    return isinstance(struct, Struct) and struct.is_record


def item_type(array: str) -> str:
    return array.removesuffix(ARRAY)


def root_of(target: Expression) -> Expression:
    """The local, array item or call that a chain of members starts from."""
    return root_of(target.owner) if isinstance(target, Member) else target


def zero(name: str, definitions: Definitions) -> Expression:
    struct = definitions.get(name)
    if isinstance(struct, Struct):
        return Build(name, {field.name: zero(field.type, definitions) for field in struct.fields})
    return Literal(name, "" if name in TEXTS else converted(0, name))


def converted(value: Value, wanted: str) -> Value:
    return float(value) if wanted in REALS else int(value) if wanted in INTEGERS else bool(value)


def needed_by(entries: list[str], definitions: Definitions) -> Definitions:
    """The definitions that some functions use, themselves included, in their own order."""
    needed, pending = set(), list(entries)
    while pending:
        name = item_type(pending.pop())
        definition = definitions.get(name)
        if definition is None or name in needed:
            continue
        needed.add(name)
        if isinstance(definition, Struct):
            pending += [field.type for field in definition.fields]
        elif isinstance(definition, Function):
            for node in walk([definition.parameters, definition.body]):
                pending += [node.type] if isinstance(node, Expression) else []
                pending += [node.name] if isinstance(node, (Call, Literal)) else []
    return {name: each for name, each in definitions.items() if name in needed}
