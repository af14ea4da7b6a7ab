"""Does for a function what an interpreter will not: drops the work that nothing needs, puts off the
rest until it is needed, and takes out of a loop what the loop does not change."""

from collections import Counter
from typing import Hashable

from . import tree
from .flow import LOOPS, Atom, Block, Operation, Variable, flatten, summarize


class Liveness:
    def __init__(self, body: Block) -> None:
        self.live: set[Operation | Atom] = set()
        known = -1
        while known != len(self.live):
            known = len(self.live)
            self.mark(body, None, None)

    def is_needed(self, operation: Operation, loop: Operation | None) -> bool:
        if operation.kind in ("declare", "set"):
            return operation.variable in self.live
        if operation.kind in ("break", "continue"):
            return loop in self.live
        if operation.kind in ("effect", "return") or operation.writes:
            return True
        return not self.live.isdisjoint(operation.outputs)

    def mark(self, block: Block, owner: Operation | None, loop: Operation | None) -> bool:
        is_any_needed = False
        for operation in reversed(block):
            if operation.kind == "yield" and owner:
                pairs = zip(owner.outputs, operation.inputs)
                self.live.update(value for output, value in pairs if output in self.live)
                continue
            inner_loop = operation if operation.kind in LOOPS else loop
            inside = [self.mark(inner, operation, inner_loop) for inner in operation.blocks]
            if any(inside) or self.is_needed(operation, loop):
                is_any_needed = True
                self.live.update([operation, *operation.inputs])
                if operation.kind == "copy" and operation.variable:
                    self.live.add(operation.variable)
        return is_any_needed

    def sweep(self, block: Block) -> None:
        block[:] = [each for each in block if each in self.live or each.kind == "yield"]
        for operation in block:
            if operation.kind == "branch":
                kept = [i for i, output in enumerate(operation.outputs) if output in self.live]
                operation.outputs = [operation.outputs[i] for i in kept]
                for inner in operation.blocks:
                    inner[-1].inputs = [inner[-1].inputs[i] for i in kept]
            for inner in operation.blocks:
                self.sweep(inner)


def sink(block: Block) -> None:
    """Moves each value down to its first use, or into the one side of a branch that uses it."""
    summaries = {operation: summarize([operation]) for operation in block}
    for index in range(len(block) - 2, -1, -1):
        operation, summary = block[index], summaries[block[index]]
        if not summary.is_pure or not operation.outputs:
            continue
        outputs = set(operation.outputs)
        later = block[index + 1 :]
        users = [each for each in later if not outputs.isdisjoint(summaries[each].uses)]
        stop = next(e for e in later if e is users[0] or summary.reads & summaries[e].writes)
        del block[index]
        sides = []
        if users == [stop] and stop.kind == "branch" and outputs.isdisjoint(stop.inputs):
            sides = [side for side in stop.blocks if not outputs.isdisjoint(summarize(side).uses)]
        if len(sides) == 1:
            sides[0].insert(0, operation)
            summaries[stop].uses |= summary.uses
        else:
            block.insert(block.index(stop), operation)
    for operation in block:
        for inner in operation.blocks:
            sink(inner)


def is_invariant(operation: Operation, changing: set[Variable], writes: set[object]) -> bool:
    if not operation.outputs or not changing.isdisjoint(operation.inputs):
        return False
    summary = summarize([operation])
    is_fixed = changing.isdisjoint(summary.uses) and writes.isdisjoint(summary.reads)
    return is_fixed and summary.is_pure and not summary.can_fail


def take_invariants(block: Block, changing: set[Variable], writes: set[object]) -> Block:
    taken = []
    for operation in list(block):
        if is_invariant(operation, changing, writes):
            block.remove(operation)
            taken.append(operation)
            changing.difference_update(operation.outputs)
        else:
            for inner in operation.blocks:
                taken += take_invariants(inner, changing, writes)
    return taken


def hoist(block: Block) -> None:
    """Outer loops come first, so that a value goes as far out as it can."""
    for operation in list(block):
        if operation.kind in LOOPS:
            changing = {output for each in flatten([operation]) for output in each.outputs}
            writes: set[object] = set(summarize([operation]).writes)
            index = block.index(operation)
            block[index:index] = take_invariants(operation.blocks[0], changing, writes)
        for inner in operation.blocks:
            hoist(inner)


def merge(block: Block, known: dict[Hashable, Operation], same: dict[Atom, Atom]) -> None:
    """Drops a value that was worked out before, as hoisting may have left several."""
    for operation in list(block):
        operation.inputs = [same.get(atom, atom) for atom in operation.inputs]
        writes = summarize([operation]).writes if operation.blocks else operation.writes
        if writes:
            for key in [key for key, each in known.items() if not each.reads.isdisjoint(writes)]:
                del known[key]
        for inner in operation.blocks:
            merge(inner, dict(known), same)
        if operation.kind == "value":
            first = known.setdefault((operation.what, *operation.inputs), operation)
            if first is not operation:
                same[operation.outputs[0]] = first.outputs[0]
                block.remove(operation)


def choice(result: str, *parts: tree.Expression) -> tree.Expression:
    match parts:
        case [condition, then, tree.Literal(value=False)]:
            return tree.Binary(result, "&&", condition, then)
        case [condition, tree.Literal(value=True), otherwise]:
            return tree.Binary(result, "||", condition, otherwise)
    return tree.Conditional(result, *parts)


def as_choices(block: Block, uses: Counter[Atom], lazy: set[Operation]) -> None:
    """Turns a branch whose sides are single expressions into values. `lazy` collects the parts of
    those sides, which have to stay inside the expression."""
    for operation in list(block):
        for inner in operation.blocks:
            as_choices(inner, uses, lazy)
        if operation.kind != "branch" or not operation.outputs:
            continue
        parts = [each for side in operation.blocks for each in side[:-1]]
        if len(operation.outputs) > 1 and parts or len(parts) > 12:
            continue
        if all(e.kind == "copy" or e.kind == "value" and uses[e.outputs[0]] == 1 for e in parts):
            lazy.update(parts)
            then, otherwise = (side[-1].inputs for side in operation.blocks)
            uses[operation.inputs[0]] += len(then) - 1
            for output, *sides in zip(operation.outputs, then, otherwise):
                build = lambda *each, result=output.type: choice(result, *each)  # noqa: E731
                parts.append(Operation("value", [*operation.inputs, *sides], [output], build))
            index = block.index(operation)
            block[index : index + 1] = parts


def optimize(body: Block) -> set[Operation]:
    """Returns the operations that must not get a statement of their own."""
    Liveness(body).sweep(body)
    sink(body)
    hoist(body)
    merge(body, {}, {})
    lazy: set[Operation] = set()
    as_choices(body, Counter(atom for each in flatten(body) for atom in each.inputs), lazy)
    return lazy
