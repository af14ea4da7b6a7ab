"""Appends operations to a function, without those whose result is already known."""

from collections import ChainMap, Counter
from typing import Any, Callable, Hashable, Sequence

from . import tree
from .expressions import ARITHMETIC, COMPARISONS
from .flow import Atom, Block, Constant, Operation, Variable

VECTOR = "Vector"  # Stands for Vec2 in a language that has one built in. Its one constant is 0.
RESULTS = {"+": "sum", "-": "difference", "*": "product", "/": "ratio", "%": "rest"}


def is_constant(atom: Atom, value: float) -> bool:
    return isinstance(atom, Constant) and atom.value == value


def folded(result: str, operator: str, left: Atom, right: Atom) -> Atom | None:
    if isinstance(left, Constant) and isinstance(right, Constant) and result != VECTOR:
        action: Any = {**ARITHMETIC, **COMPARISONS, "%": lambda a, b: a % b}[operator]
        if operator not in "/%" or right.value != 0:
            return Constant(result, tree.converted(action(left.value, right.value), result))
    if operator == "*" and (is_constant(left, 0) or is_constant(right, 0)):
        return Constant(result, 0 if result in tree.INTEGERS else 0.0)
    neutral = {"+": 0, "-": 0, "*": 1, "/": 1}.get(operator)
    if neutral is not None and is_constant(right, neutral):
        return left
    if neutral is not None and operator in "+*" and is_constant(left, neutral):
        return right
    return None


class Builder:
    def __init__(self) -> None:
        self.block: Block = []
        self.known: ChainMap[Hashable, Atom] = ChainMap()
        self.versions: Counter[Hashable] = Counter()  # How often each storage has been written.
        self.loops = 0  # What was read before a loop may not hold in its later rounds.
        self.axes: dict[Atom, dict[str, Atom]] = {}  # The x and y of vectors, where known.
        self.ended: set[Atom] = set()  # What was worked out in a block that is over.
        self.hint = "value"  # Names what is worked out next.

    def append(self, operation: Operation) -> None:
        self.block.append(operation)
        self.versions.update(operation.writes)

    def key(self, what: Hashable, inputs: Sequence[Atom], storage: Hashable) -> Hashable:
        return (what, *inputs, storage and (self.versions[storage], self.loops))

    def value(
        self,
        result: str,
        what: Hashable,
        inputs: Sequence[Atom],
        build: Callable[..., tree.Expression],
        storage: Hashable = None,
        can_fail: bool = False,
    ) -> Atom:
        key = self.key((what, result), inputs, storage)
        if key not in self.known:
            output = self.known[key] = Variable(result, self.hint)
            reads = frozenset([storage] if storage else [])
            operation = Operation("value", list(inputs), [output], build, reads)
            operation.what, operation.can_fail = (what, result), can_fail
            self.append(operation)
        return self.known[key]

    def effect(self, inputs: list[Atom], build: Callable[..., Any], storage: Hashable) -> None:
        statements = lambda *each: [build(*each)]  # noqa: E731
        self.append(Operation("effect", inputs, [], statements, writes=frozenset([storage])))

    def read(self, variable: Variable) -> Atom:
        key = self.key(variable, [], variable)
        if key not in self.known:
            output = self.known[key] = Variable(variable.type, variable.name, True)
            reads = frozenset([variable])
            self.append(Operation("copy", [], [output], reads=reads, variable=variable))
        return self.known[key]

    def write(self, kind: str, variable: Variable, value: Atom) -> None:
        self.append(Operation(kind, [value], writes=frozenset([variable]), variable=variable))
        if isinstance(value, Constant):
            self.known[self.key(variable, [], variable)] = value

    def binary(self, result: str, operator: str, left: Atom, right: Atom) -> Atom:
        if operator == "*" and is_constant(right, -1):
            return self.unary("-", left)
        build = lambda *sides: tree.Binary(result, operator, *sides)  # noqa: E731
        can_fail = operator in "/%" and result in tree.INTEGERS and isinstance(right, Variable)
        known = folded(result, operator, left, right)
        operand = next(
            (e.name for e in (left, right) if isinstance(e, Variable) and e.is_named), ""
        )
        self.hint = f"{operand}_{RESULTS.get(operator, 'test')}".lstrip("_")
        return known or self.value(result, operator, [left, right], build, can_fail=can_fail)

    def unary(self, operator: str, operand: Atom) -> Atom:
        if isinstance(operand, Constant):
            value: Any = operand.value
            return Constant(operand.type, not value if operator == "!" else 0 - value)
        self.hint = f"{'not' if operator == '!' else 'minus'}_{operand.name}"
        build = lambda each: tree.Unary(operand.type, operator, each)  # noqa: E731
        return self.value(operand.type, operator, [operand], build)

    def cast(self, wanted: str, operand: Atom) -> Atom:
        if wanted == operand.type:
            return operand
        if isinstance(operand, Constant):
            return Constant(wanted, tree.converted(operand.value, wanted))
        return self.value(wanted, "cast", [operand], lambda each: tree.Cast(wanted, each))

    def nested(self, fill: Callable[[], Any]) -> tuple[Block, Any]:
        outer, self.block, self.known = self.block, [], self.known.new_child()
        result = fill()
        block, self.block, self.known = self.block, outer, self.known.parents
        self.ended.update(output for each in block for output in each.outputs)
        return block, result

    def is_in_scope(self, atom: Atom) -> bool:
        return atom not in self.ended

    def either(self, a: Atom, b: Atom) -> Variable:
        variables = sorted((e for e in (a, b) if isinstance(e, Variable)), key=lambda e: e.is_named)
        return Variable(a.type, variables[-1].name if variables else self.hint)

    def branch(self, condition: Atom, *sides: Callable[[], list[Atom]]) -> list[Atom]:
        """Each side appends its operations, and returns the values that the branch has there."""
        if isinstance(condition, Constant):
            return sides[0 if condition.value else 1]()
        (then, yes), (otherwise, no) = (self.nested(side) for side in sides)
        results = [a if a == b else self.either(a, b) for a, b in zip(yes, no)]
        differing = [i for i in range(len(results)) if yes[i] != no[i]]
        then.append(Operation("yield", [yes[i] for i in differing]))
        otherwise.append(Operation("yield", [no[i] for i in differing]))
        outputs = [results[i] for i in differing]
        self.append(Operation("branch", [condition], outputs, blocks=[then, otherwise]))
        return results

    def loop(self, operation: Operation, fill: Callable[[], Any]) -> None:
        self.loops += 1
        operation.blocks = [self.nested(fill)[0]]
        self.loops += 1
        self.append(operation)
