"""Rewrites functions for languages in which a struct is an object and a call is slow.

Small laws are inlined, and a struct becomes a list of atoms, one for each of its plain parts.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Callable, Hashable

from . import natives, tree
from .builder import VECTOR, Builder
from .flow import Atom, Constant, Operation, Variable, flatten, summarize
from .optimizer import optimize
from .shapes import Part, Shapes
from .statements import Rebuilder
from .tree import ARRAY, Expression, Statement

MAX_INLINED_SIZE = 150  # Operations of a law that is called from several places.

Atoms = list[Atom]


@dataclass
class Result(Expression):
    """Where a function leaves a part of its result, other than the first, for its caller."""

    index: int


@dataclass
class Scratch(Expression):
    """An array that stands for one of a function's local arrays."""

    name: str
    size: int


@dataclass
class Grow(Statement):
    array: Expression
    size: Expression


@dataclass
class Binding:
    atoms: Atoms
    changes: bool = False  # The atoms are then variables that are read and written.


@dataclass
class Lowered:
    function: tree.Function
    kept: list[bool]  # Which parts of its parameters it takes.
    reads: frozenset[Hashable]
    writes: frozenset[Hashable]


def has_return(node: object) -> bool:
    return any(isinstance(each, tree.Return) for each in tree.walk(node))


def always_returns(body: list[Statement]) -> bool:
    last = body[-1] if body else None
    if isinstance(last, tree.If):
        return always_returns(last.then) and always_returns(last.otherwise)
    return isinstance(last, tree.Return)


def returns_simply(body: list[Statement]) -> bool:
    """Whether its early returns can be written as if and else, with nothing said twice."""
    for statement in body:
        if isinstance(statement, tree.If) and has_return(statement):
            sides = (statement.then, statement.otherwise)
            if not any(map(always_returns, sides)) or not all(map(returns_simply, sides)):
                return False
        elif isinstance(statement, (tree.For, tree.While)) and has_return(statement):
            return False
    return True


class Program:
    """Lowers functions as they are asked for."""

    def __init__(
        self, shapes: Shapes, built_in: dict[str, natives.Native], is_free: Callable[[str], bool]
    ) -> None:
        self.shapes, self.natives, self.is_free = shapes, built_in, is_free
        self.definitions = shapes.definitions
        self.lowered: dict[str, Lowered] = {}
        self.scratch: dict[str, Scratch] = {}
        self.inlined: set[str] = set()
        self.changed: dict[int, set[str]] = {}
        functions = [each for each in self.definitions.values() if isinstance(each, tree.Function)]
        nodes = {each.name: list(tree.walk(each.body)) for each in functions}
        calls = Counter(n.name for each in nodes.values() for n in each if isinstance(n, tree.Call))
        sizes: dict[str, int] = {}
        for each in functions:
            size = sum(
                sizes.get(node.name, 1) if isinstance(node, tree.Call) else 1
                for node in nodes[each.name]
                if isinstance(node, (tree.Call, tree.Binary, tree.Element))
            )
            is_worth_it = size <= MAX_INLINED_SIZE or calls[each.name] == 1
            if is_worth_it and not each.is_routine and returns_simply(each.body):
                self.inlined.add(each.name)
                sizes[each.name] = 1 if each.name in self.natives else size

    def changed_inside(self, statement: Statement) -> set[str]:
        """The locals that a branch or a loop assigns to."""
        if id(statement) not in self.changed:
            nodes = tree.walk([] if isinstance(statement, tree.Assign) else statement)
            targets = [node.target for node in nodes if isinstance(node, tree.Assign)]
            self.changed[id(statement)] = {
                root.name
                for target, root in zip(targets, map(tree.root_of, targets))
                if isinstance(root, tree.Local)
                and (root is target or not tree.is_record(root.type, self.definitions))
            }
        return self.changed[id(statement)]

    def lower(self, name: str, is_entry: bool = False) -> Lowered:
        """An entry is called by other code, so it keeps the parameters that it does not use."""
        if name in self.lowered:
            return self.lowered[name]
        source = self.definitions[name]
        assert isinstance(source, tree.Function)
        lowering = Lowering(self, name)
        values = [lowering.variables(each) for each in source.parameters]
        lowering.enter(source, [list(value) for value in values], is_inlined=False)
        body = lowering.code.block
        rebuilder = Rebuilder(body, optimize(body), self.is_free)
        parameters = [variable for value in values for variable in value]
        kept = [is_entry or bool(rebuilder.users[each]) for each in parameters]
        names = [rebuilder.local(each) for each, is_kept in zip(parameters, kept) if is_kept]
        result = next((part.type for part in self.shapes.parts(source.result)), "void")
        function = tree.Function(name, source.comment, result, names, rebuilder.block(body, []))
        summary = summarize(body)
        own = {each.variable for each in flatten(body)}
        reads, writes = frozenset(summary.reads - own), frozenset(summary.writes - own)
        self.lowered[name] = Lowered(function, kept, reads, writes)
        return self.lowered[name]


class Lowering:
    def __init__(self, program: Program, name: str) -> None:
        self.program, self.shapes, self.name = program, program.shapes, name
        self.code = Builder()
        self.scope: dict[str, Binding] = {}
        self.is_inlined = False

    def variables(self, local: tree.Local) -> list[Variable]:
        parts = self.shapes.parts(local.type)
        return [Variable(part.type, part.named(local.name), True) for part in parts]

    def is_record(self, name: str) -> bool:
        return tree.is_record(name, self.program.definitions)

    # Places

    def member_places(self, node: tree.Member) -> list[tuple[Atoms, Any, Hashable, str]]:
        (record,) = self.value(node.owner)
        places: list[tuple[Atoms, Any, Hashable, str]] = []
        for part in self.shapes.parts(node.type):
            name = part.named(node.name)
            build = lambda owner, p=part, n=name: tree.Member(p.type, owner, n)  # noqa: E731
            places.append(([record], build, (node.owner.type, name), part.type))
        return places

    def item_places(self, node: tree.Element) -> list[tuple[Atoms, Any, Hashable, str]]:
        arrays, (index,) = self.value(node.array), self.value(node.index)
        parts = self.shapes.parts(node.type)
        indices = [index] * len(parts)
        if len(arrays) < len(parts):
            first = self.code.binary("int", "*", index, Constant("int", len(parts)))
            offsets = (Constant("int", each) for each in range(len(parts)))
            indices = [self.code.binary("int", "+", first, offset) for offset in offsets]
            arrays = arrays * len(parts)
        places: list[tuple[Atoms, Any, Hashable, str]] = []
        for part, array, at in zip(parts, arrays, indices):
            stored = tree.item_type(array.type)
            build = lambda *each, t=stored: tree.Element(t, *each)  # noqa: E731
            places.append(([array, at], build, (node.type + ARRAY, part.path), stored))
        return places

    def places(self, node: Expression) -> list[tuple[Atoms, Any, Hashable, str]] | None:
        """For each part of what a record or an array holds: how to reach it, and its type there."""
        if isinstance(node, tree.Element):
            return self.item_places(node)
        if not isinstance(node, tree.Member) or self.shapes.plain(node.owner.type) == VECTOR:
            return None
        if self.is_record(node.owner.type):
            return self.member_places(node)
        places = self.places(node.owner)
        return places and places[self.shapes.span(node.owner.type, node.name)]

    def load(self, node: tree.Member | tree.Element, places: list[Any]) -> Atoms:
        atoms = []
        named = node.array if isinstance(node, tree.Element) else node
        for part, (inputs, build, storage, stored) in zip(self.shapes.parts(node.type), places):
            self.code.hint = part.named(getattr(named, "name", "item"))
            atom = self.code.value(stored, storage, inputs, build, storage, len(inputs) > 1)
            if isinstance(atom, Variable):
                atom.is_named = atom.is_named or len(inputs) == 1
            if part.type == "bool" and stored != "bool":
                atom = self.code.binary("bool", "!=", atom, Constant("int", 0))
            atoms.append(self.code.cast(part.type, atom))
        return atoms

    def store(self, place: tuple[Atoms, Any, Hashable, str], atom: Atom) -> None:
        inputs, build, storage, stored = place
        if atom.type == "bool" and stored != "bool":
            one, zero = Constant("int", 1), Constant("int", 0)
            (atom,) = self.code.branch(atom, lambda: [one], lambda: [zero])
        self.code.effect([*inputs, atom], lambda *e: tree.Assign(build(*e[:-1]), e[-1]), storage)

    def local_span(self, node: Expression) -> slice:
        if not isinstance(node, tree.Member):
            return slice(0, len(self.shapes.parts(node.type)))
        start, inner = self.local_span(node.owner).start, self.shapes.span(
            node.owner.type, node.name
        )
        return slice(start + inner.start, start + inner.stop)

    def assign(self, target: Expression, atoms: Atoms) -> None:
        if isinstance(target, tree.Member) and self.shapes.plain(target.owner.type) == VECTOR:
            other = self.value(
                tree.Member(target.type, target.owner, "xy".replace(target.name, ""))
            )
            axes = atoms + other if target.name == "x" else other + atoms
            return self.assign(target.owner, [natives.vector(self.code, VECTOR, *axes)])
        places = self.places(target)
        if places:
            for place, atom in zip(places, atoms):
                self.store(place, atom)
            return
        root, span = tree.root_of(target), self.local_span(target)
        assert isinstance(root, tree.Local)
        binding = self.scope[root.name]
        if not binding.changes:
            binding.atoms[span] = atoms
            return
        for variable, atom in zip(binding.atoms[span], atoms):
            assert isinstance(variable, Variable)
            self.code.write("set", variable, atom)

    def declare(self, local: tree.Local, atoms: Atoms, rest: list[Statement]) -> None:
        variables = self.variables(local)
        if any(local.name in self.program.changed_inside(each) for each in rest):
            for variable, atom in zip(variables, atoms):
                self.code.write("declare", variable, atom)
            self.scope[local.name] = Binding(list(variables), changes=True)
            return
        for variable, atom in zip(variables, atoms):
            if isinstance(atom, Variable) and not atom.is_named and len(local.name) > 1:
                atom.name, atom.is_named = variable.name, True
        self.scope[local.name] = Binding(list(atoms))

    # Expressions

    def invoke(self, node: tree.Call, atoms: Atoms) -> Atoms:
        callee = self.program.lower(node.name)

        def build(outputs: list[tree.Local | None], *arguments: Expression) -> list[Statement]:
            call = tree.Call(callee.function.result, node.name, list(arguments))
            rest = [tree.Declare(e, Result(e.type, i)) for i, e in enumerate(outputs) if i and e]
            first = outputs[0] if outputs else None
            return [tree.Declare(first, call) if first else tree.Evaluate(call), *rest]

        inputs = [atom for atom, is_kept in zip(atoms, callee.kept) if is_kept]
        outputs = [Variable(p.type, p.named("result")) for p in self.shapes.parts(node.type)]
        operation = Operation("call", inputs, outputs, build, callee.reads, callee.writes)
        operation.can_fail = True
        self.code.append(operation)
        return list(outputs)

    def call(self, node: tree.Call) -> Atoms:
        values = [self.value(argument) for argument in node.arguments]
        atoms = [atom for value in values for atom in value]
        if node.name == "pick":
            return self.code.branch(atoms[0], lambda: values[1], lambda: values[2])
        if node.name == "CAPACITY":
            build = lambda array: tree.Call("int", node.name, [array])  # noqa: E731
            size = self.code.value("int", node.name, atoms[:1], build, storage="sizes")
            stride = self.shapes.parts(node.arguments[0].type)[0].stride
            return [self.code.binary("int", "/", size, Constant("int", stride))]
        if node.name in self.program.natives:
            return [
                self.program.natives[node.name](self.code, self.shapes.plain(node.type), *atoms)
            ]
        if node.name == "limit":
            return natives.limit_by_parts(self.code, *atoms)
        if node.name not in self.program.inlined:
            return self.invoke(node, atoms)
        function = self.program.definitions[node.name]
        assert isinstance(function, tree.Function)
        return self.enter(function, values, is_inlined=True)

    def member(self, node: tree.Member) -> Atoms:
        owner = self.value(node.owner)
        if self.shapes.plain(node.owner.type) != VECTOR:
            return owner[self.shapes.span(node.owner.type, node.name)]
        return [natives.axis(self.code, self.shapes.plain(node.type), owner[0], node.name)]

    def choose(self, condition: Expression, then: Expression, otherwise: Expression) -> Atoms:
        (atom,) = self.value(condition)
        return self.code.branch(atom, lambda: self.value(then), lambda: self.value(otherwise))

    def value(self, node: Expression) -> Atoms:
        plain = self.shapes.plain(node.type)
        match node:
            case tree.Literal():
                return [Constant(plain, node.value)]
            case tree.Local():
                binding = self.scope[node.name]
                variables: list[Any] = binding.atoms
                return [self.code.read(each) if binding.changes else each for each in variables]
            case tree.Member() | tree.Element():
                places = self.places(node)
                if places:
                    return self.load(node, places)
                assert isinstance(node, tree.Member)
                return self.member(node)
            case tree.Unary():
                return [self.code.unary(node.operator, *self.value(node.operand))]
            case tree.Binary(operator="&&"):
                return self.choose(node.left, node.right, tree.Literal("bool", False))
            case tree.Binary(operator="||"):
                return self.choose(node.left, tree.Literal("bool", True), node.right)
            case tree.Binary():
                sides = self.value(node.left) + self.value(node.right)
                return [self.code.binary(plain, node.operator, *sides)]
            case tree.Conditional():
                return self.choose(node.condition, node.then, node.otherwise)
            case tree.Cast():
                return [self.code.cast(plain, *self.value(node.operand))]
            case tree.Call():
                return self.call(node)
            case tree.Build():
                atoms = [atom for field in node.fields.values() for atom in self.value(field)]
                return [natives.vector(self.code, VECTOR, *atoms)] if plain == VECTOR else atoms
        raise TypeError(node)

    # Statements

    def enter(self, function: tree.Function, values: list[Atoms], is_inlined: bool) -> Atoms:
        outer = self.scope, self.is_inlined
        self.scope, self.is_inlined = {}, is_inlined
        for parameter, value in zip(function.parameters, values):
            self.declare(parameter, value, function.body)
        result = self.run(function.body)
        self.scope, self.is_inlined = outer
        return result

    def leave(self, atoms: Atoms) -> None:
        def build(*values: Expression) -> list[Statement]:
            rest = [tree.Assign(Result(e.type, i), e) for i, e in enumerate(values) if i]
            return [*rest, tree.Return(values[0] if values else None)]

        self.code.append(Operation("return", atoms, build=build))

    def local_array(self, node: tree.DeclareArray) -> None:
        def array(part: Part) -> Atom:
            name = f"scratch_{part.named(node.local.name)}_{len(self.program.scratch)}"
            scratch = self.program.scratch[name] = Scratch(part.type, name, node.size * part.stride)
            self.code.hint = part.named(node.local.name)
            return self.code.value(part.type, name, [], lambda: scratch)

        self.scope[node.local.name] = Binding([*map(array, self.shapes.parts(node.local.type))])

    def reserve(self, node: tree.Reserve) -> None:
        (count,), places = self.value(node.count), self.places(node.array)
        for part, (inputs, build, storage, _) in zip(
            self.shapes.parts(node.array.type), places or []
        ):
            size = self.code.binary("int", "*", count, Constant("int", part.stride))
            grow = lambda record, n, b=build: [Grow(b(record), n)]  # noqa: E731
            writes = frozenset([storage, "sizes"])
            self.code.append(Operation("effect", [*inputs, size], [], grow, writes=writes))

    def counted_loop(self, node: tree.For) -> None:
        counter = Variable("int", node.counter.name, True)
        loop = Operation("for", self.value(node.start) + self.value(node.end), [counter])
        self.scope[node.counter.name] = Binding([counter])
        self.code.loop(loop, lambda: self.run(node.body))

    def endless_loop(self, node: tree.While) -> None:
        def fill() -> None:
            self.code.branch(self.value(node.condition)[0], list, lambda: self.run([tree.Break()]))
            self.run(node.body)

        self.code.loop(Operation("while"), fill)

    def side(self, body: list[Statement]) -> Callable[[], Atoms]:
        def fill() -> Atoms:
            outer = self.scope
            self.scope = {name: Binding(list(b.atoms), b.changes) for name, b in outer.items()}
            result = self.run(body)
            self.scope = outer
            return result

        return fill

    def run(self, body: list[Statement]) -> Atoms:
        """In an inlined law, it returns the law's result."""
        for index, node in enumerate(body):
            rest = body[index + 1 :]
            match node:
                case tree.Declare() if node.value:
                    self.declare(node.local, self.value(node.value), rest)
                case tree.DeclareArray():
                    self.local_array(node)
                case tree.Assign():
                    self.assign(node.target, self.value(node.value))
                case tree.Evaluate():
                    self.value(node.value)
                case tree.Reserve():
                    self.reserve(node)
                case tree.If() if self.is_inlined and has_return(node):
                    sides = (
                        s if always_returns(s) else s + rest for s in (node.then, node.otherwise)
                    )
                    return self.code.branch(self.value(node.condition)[0], *map(self.side, sides))
                case tree.If():
                    (condition,) = self.value(node.condition)
                    self.code.branch(condition, self.side(node.then), self.side(node.otherwise))
                case tree.For():
                    self.counted_loop(node)
                case tree.While():
                    self.endless_loop(node)
                case tree.Break() | tree.Continue():
                    kind, jump = type(node).__name__.lower(), type(node)()
                    self.code.append(Operation(kind, build=lambda jump=jump: [jump]))
                case tree.Return() if self.is_inlined:
                    return self.value(node.value) if node.value else []
                case tree.Return():
                    self.leave(self.value(node.value) if node.value else [])
        return []
