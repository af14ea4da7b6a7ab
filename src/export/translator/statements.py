"""Turns optimized operations back into statements, with values that are used once in place."""

from collections import defaultdict
from typing import Callable, Hashable

from . import tree
from .flow import LOOPS, Atom, Block, Constant, Operation, Variable
from .tree import Expression, Local, Statement

MAX_OPERATIONS = 10  # In one expression. More would be hard to read.
OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


def negated(condition: Expression) -> Expression:
    if isinstance(condition, tree.Unary):
        return condition.operand
    if isinstance(condition, tree.Binary) and condition.operator in ("==", "!="):
        return tree.Binary("bool", OPPOSITES[condition.operator], condition.left, condition.right)
    # Of real numbers, both a comparison and its opposite may be false.
    if isinstance(condition, tree.Binary) and condition.left.type in tree.INTEGERS:
        return tree.Binary("bool", OPPOSITES[condition.operator], condition.left, condition.right)
    return tree.Unary("bool", "!", condition)


def assignment(local: Local, value: Expression) -> list[Statement]:
    """Leaves out what would only keep the value that the local has."""
    match value:
        case tree.Conditional() if value.otherwise == local:
            return [tree.If(value.condition, assignment(local, value.then), [])]
        case tree.Binary(
            type="double",
            operator="+",
            right=tree.Conditional(otherwise=tree.Literal(value=0)) as added,
        ) if value.left == local:
            total = tree.Binary(local.type, "+", local, added.then)
            return [tree.If(added.condition, assignment(local, total), [])]
    return [] if value == local else [tree.Assign(local, value)]


class Rebuilder:
    def __init__(self, body: Block, lazy: set[Operation], is_free: Callable[[str], bool]) -> None:
        self.lazy, self.is_free = lazy, is_free
        self.position: dict[Operation, int] = {}
        self.end: dict[Operation, int] = {}
        self.loops: dict[Operation, tuple[Operation, ...]] = {}
        self.users: dict[Atom, list[Operation]] = defaultdict(list)
        self.writes: dict[Hashable, list[int]] = defaultdict(list)
        self.in_place: dict[Atom, tuple[Expression, frozenset[Hashable], int]] = {}
        self.locals: dict[Variable, Local] = {}
        self.keys: set[str] = set()
        self.survey(body, ())

    def survey(self, block: Block, loops: tuple[Operation, ...]) -> None:
        for operation in block:
            self.position[operation], self.loops[operation] = len(self.position), loops
            for atom in operation.inputs:
                self.users[atom].append(operation)
            for storage in operation.writes:
                self.writes[storage].append(self.position[operation])
            for inner in operation.blocks:
                self.survey(inner, (*loops, operation) if operation.kind in LOOPS else loops)
            self.end[operation] = len(self.position)

    def local(self, variable: Variable) -> Local:
        """A name of its own in the function, in any letter case."""
        name, number = variable.name, 1
        while variable not in self.locals:
            key = name.replace("_", "")
            if key not in self.keys and self.is_free(name):
                self.keys.add(key)
                self.locals[variable] = Local(variable.type, name)
            number += 1
            name = f"{variable.name}_{number}"
        return self.locals[variable]

    def expression(self, atom: Atom) -> Expression:
        if isinstance(atom, Constant):
            return tree.Literal(atom.type, atom.value)
        return self.in_place[atom][0] if atom in self.in_place else self.local(atom)

    def can_wait_for(self, user: Operation, value: Operation, reads: frozenset[Hashable]) -> bool:
        entered = self.loops[user][len(self.loops[value]) :]
        if user.kind == "for" and user.inputs[1] is value.outputs[0]:
            entered = (*entered, user)  # Some languages work out a loop's end on every round.
        if entered and value.kind != "copy":
            return False
        start, stop = self.position[value], self.end[entered[0]] if entered else self.position[user]
        return not any(start < each < stop for storage in reads for each in self.writes[storage])

    def value(self, operation: Operation, value: Expression) -> list[Statement]:
        (output,) = operation.outputs
        parts = [self.in_place[atom] for atom in operation.inputs if atom in self.in_place]
        reads = operation.reads.union(*(part[1] for part in parts))
        size = int(operation.kind != "copy") + sum(part[2] for part in parts)
        users = self.users[output]
        is_cheap = operation.kind == "copy" or len(users) == 1 and size <= MAX_OPERATIONS
        can_wait = is_cheap and all(self.can_wait_for(user, operation, reads) for user in users)
        if can_wait or operation in self.lazy:
            self.in_place[output] = (value, reads, size)
            return []
        return [tree.Declare(self.local(output), value)]

    def pass_through(self, side: Block, results: list[Local]) -> None:
        """An inner branch sets a result of the outer one itself."""
        inner = {output for each in side if each.kind == "branch" for output in each.outputs}
        for atom, result in zip(side[-1].inputs, results):
            if isinstance(atom, Variable) and atom in inner:
                self.locals.setdefault(atom, result)

    def branch(self, operation: Operation, condition: Expression) -> list[Statement]:
        fresh = [output for output in operation.outputs if output not in self.locals]
        outputs = [self.local(output) for output in operation.outputs]
        for side in operation.blocks:
            self.pass_through(side, outputs)
        then, otherwise = (self.block(side, outputs) for side in operation.blocks)
        if not then:
            condition, then, otherwise = negated(condition), otherwise, then
        declared: list[Statement] = [tree.Declare(self.local(each), None) for each in fresh]
        return [*declared, tree.If(condition, then, otherwise)] if then else []

    def endless_loop(self, operation: Operation) -> Statement:
        match self.block(operation.blocks[0], []):
            case [tree.If(then=[tree.Break()], otherwise=[]) as test, *rest]:
                return tree.While(negated(test.condition), rest)
            case body:
                return tree.While(tree.Literal("bool", True), body)

    def statements(self, operation: Operation, results: list[Local]) -> list[Statement]:
        inputs = [self.expression(atom) for atom in operation.inputs]
        variable = [self.local(operation.variable)] if operation.variable else []
        match operation.kind:
            case "value":
                return self.value(operation, operation.build(*inputs))
            case "copy":
                return self.value(operation, variable[0])
            case "declare":
                return [tree.Declare(variable[0], inputs[0])]
            case "set":
                return assignment(variable[0], inputs[0])
            case "yield":
                return [tree.Assign(a, b) for a, b in zip(results, inputs) if a != b]
            case "branch":
                return self.branch(operation, inputs[0])
            case "for":
                counter = self.local(operation.outputs[0])
                return [
                    tree.For(counter, inputs[0], inputs[1], self.block(operation.blocks[0], []))
                ]
            case "while":
                return [self.endless_loop(operation)]
            case "call":
                outputs = [self.local(e) if self.users[e] else None for e in operation.outputs]
                return list(operation.build(outputs, *inputs))
        return list(operation.build(*inputs))

    def block(self, block: Block, results: list[Local]) -> list[Statement]:
        statements: list[Statement] = []
        for operation in block:
            statements += self.statements(operation, results)
            if operation.kind in ("break", "continue", "return"):
                break
        return statements
