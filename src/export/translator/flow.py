"""A function as a list of single operations on plain values, which is the form to optimize."""

from dataclasses import dataclass, field
from typing import Any, Callable, Hashable, Iterator

from . import tree


@dataclass(eq=False)
class Variable:
    type: str
    name: str
    is_named: bool = False  # After a local of the source, rather than after its operation.


@dataclass(frozen=True)
class Constant:
    type: str
    value: tree.Value


Atom = Variable | Constant

# What an operation reads or writes: a variable that changes, a record's member or an array's items.
Storage = frozenset[Hashable]


@dataclass(eq=False)
class Operation:
    """Each output is set once. The kinds are:

    value    Works out its output.              copy     The present value of `variable`.
    declare  Gives `variable` its first value.  set      Gives it another.
    effect   Changes a record or an array.      call     Calls a function that is not inlined.
    branch   Runs one of two blocks, whose closing `yield` gives the outputs.
    for, while, break, continue, return
    """

    kind: str
    inputs: list[Atom] = field(default_factory=list)
    outputs: list[Variable] = field(default_factory=list)
    build: Callable[..., Any] = tree.Expression  # Its tree, from those of its inputs.
    reads: Storage = frozenset()
    writes: Storage = frozenset()
    blocks: list[list["Operation"]] = field(default_factory=list)
    variable: Variable | None = None
    what: Hashable = None  # Tells a value from any other with the same inputs.
    can_fail: bool = False  # So it may not run unless the source would have run it.


Block = list[Operation]
LOOPS = ("for", "while")


def flatten(block: Block) -> Iterator[Operation]:
    for operation in block:
        yield operation
        for inner in operation.blocks:
            yield from flatten(inner)


@dataclass
class Summary:
    """What an operation does, with all that is inside it."""

    uses: set[Atom] = field(default_factory=set)
    reads: set[Hashable] = field(default_factory=set)
    writes: set[Hashable] = field(default_factory=set)
    is_pure: bool = True
    can_fail: bool = False


def summarize(block: Block) -> Summary:
    summary, defined = Summary(), set()
    for each in flatten(block):
        summary.uses.update(each.inputs)
        summary.reads |= each.reads
        summary.writes |= each.writes
        summary.is_pure &= each.kind in ("value", "copy", "call", "branch", "yield")
        summary.is_pure &= not each.writes
        summary.can_fail |= each.can_fail
        defined.update(each.outputs)
    summary.uses -= defined
    return summary
