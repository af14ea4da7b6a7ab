"""Writes runtime/stages.h from the laws' signatures: for each law, one loop over the agents."""

from typing import Iterator

from . import tree
from .shapes import Shapes
from .source import SubsetError
from .tables import Tables

# What a parameter of one of these names is given. Any other is the behavior's setting of that key.
INPUTS = {
    **{name: name for name in ("agent", "position", "memory", "tally", "neighbor")},
    "target": "target_at(batch, &batch->target, i, position)",
    "other": "target_at(batch, &batch->other, i, position)",
    "intent": "intent_at(batch, i)",
    "input": "world->input",
    "group_size": "group_size",
    "seed": "agents->seed",
    "speed": "speed_of(batch->body, behavior) * factor",
    "strafe": "behavior->strafe * factor",
    "home": "sensed_offset(batch, agents->characters[agents->slots[i]].home, position)",
    "entered": "agents->characters[agents->slots[i]].has_entered",
    "points": "path->points",
    "point_count": "path->count",
    "loop": "path->loop",
    "obstacles": "world->level.capsules",
    "obstacle_count": "world->level.obstacle_count",
    "other_max_speed": "largest.max_speed",
    "other_radius": "largest.radius",
}
PARAMETERS = "WorldView *world, const Preset *preset, Agents *agents, const Members *own"
ARGUMENTS = "world, preset, agents, own"
SUMMED = ["tally", "neighbor", "radius"]  # A term with just these only adds to its tally.


class Stage:
    """The loop of one law, with the functions that are named after its type of behavior."""

    def __init__(self, keyword: str, name: str, definitions: tree.Definitions) -> None:
        self.name, self.definitions = name, definitions
        self.shapes = Shapes(definitions, {}, interleaves=False)
        law = self.function(name)
        if not law:
            raise SubsetError(f"runtime/step.h: none of its headers has the law {name}")
        self.law = law
        self.memory, self.term, self.range, self.destination, self.pairs = (
            self.function(f"{keyword}_{suffix}")
            for suffix in ("memory", "term", "range", "destination", "pairs")
        )
        functions = [each for each in (law, self.memory, self.term) if each]
        self.inputs = {parameter.name for each in functions for parameter in each.parameters}
        needed = tree.needed_by([each.name for each in functions], definitions).values()
        self.nodes = list(tree.walk([e.body for e in needed if isinstance(e, tree.Function)]))
        self.stride = len(self.shapes.parts(self.memory.result)) if self.memory else 0

    def function(self, name: str) -> tree.Function | None:
        found = self.definitions.get(name)
        return found if isinstance(found, tree.Function) else None

    def reads(self, struct: str, *members: str) -> bool:
        found = (each for each in self.nodes if isinstance(each, tree.Member))
        return any(each.owner.type == struct and each.name in members for each in found)

    def needs_detail(self) -> bool:
        """Whether it asks for more than a velocity and an urgency, or reads more of its intent."""
        desires = (n.fields for n in self.nodes if isinstance(n, tree.Build) and n.type == "Desire")
        limits = [each[key] for each in desires for key in ("speed_limit", "haste")]
        targets = (each.target for each in self.nodes if isinstance(each, tree.Assign))
        changed = [each.owner.type for each in targets if isinstance(each, tree.Member)]
        is_limiting = "Desire" in changed or not all(isinstance(e, tree.Literal) for e in limits)
        return is_limiting or self.reads("Blend", "distance", "speed_limit", "haste")

    def is_summed(self) -> bool:
        return self.term is not None and [each.name for each in self.term.parameters] == SUMMED

    def is_plain(self) -> bool:
        """Whether it needs no more than its agent, a target's motion and its own settings."""
        needs = {name for name in self.inputs if name in INPUTS} - {"agent", "speed"}
        return needs == {"target"} and not (self.needs_detail() or self.reads("Other", "heading"))

    def has_limits(self) -> bool:
        """Whether its tally limits the velocity."""
        parts = self.shapes.parts(self.term.result) if self.term else []
        return any(part.path[:1] == ("limits",) for part in parts)

    def call(self, function: tree.Function, **others: str) -> str:
        given = INPUTS | others
        arguments = (given.get(each.name, f"behavior->{each.name}") for each in function.parameters)
        return f"{function.name}({', '.join(arguments)})"

    def places(self, local: str, name: str) -> list[str]:
        return [".".join((local, *part.path)) for part in self.shapes.parts(name)]

    def zeros(self, name: str) -> str:
        return f"({name}){{0}}" if name in self.definitions else "0"

    def preparations(self) -> Iterator[str]:
        sense = "sense_target(&batch->{0}, " + ARGUMENTS + ", &behavior->{0}, batch->reaction_time)"
        targets = [each for each in ("target", "other") if each in self.inputs]
        yield from (f"bool senses_{each} = {sense.format(each)};" for each in targets)
        yield from (f"if (!senses_{each}) {{ return false; }}" for each in targets)
        if "points" in self.inputs:
            yield """int found = find_path(world, alias_of(agents, behavior->path));
                if (found < 0 || world->paths[found].count == 0) { return false; }
                const Polyline *path = &world->paths[found];"""
        if self.memory:
            yield "double *values = memory_of(agents, behavior)->values;"
        if self.reads("Other", "heading"):
            yield "sense_headings(&batch->target, agents, memory_of(agents, behavior));"
        if "sight_radius" in self.inputs:
            yield """if (behavior->sight_radius > 0.0f) {
                look_for_targets(world, agents, own, behavior, memory_of(agents, behavior)); }"""
        if "group_size" in self.inputs:
            yield "int group_size = own_group_size(world, preset, agents);"
        if self.has_limits():
            yield "start_limits(batch);"
        if self.destination:
            yield "RESERVE(batch->target.items, batch->count); batch->target.stride = 1;"
            yield "batch->target.is_wrapped = false;"
        if self.term:
            yield "Text name = neighbor_group_name(preset, behavior);"
            yield "Members *group = neighbor_group(world, preset, agents, name);"
            reach = "shared_radius(preset, behavior)"
            if self.range:
                reach = self.call(self.range, agent="batch->body")
                yield "Other largest = largest_member(group);" * ("largest" in reach)
            yield f"""const NeighborGrid *grid =
                sense_neighbors(batch, preset, agents, own, group, name, {reach},
                                {f"{self.is_summed()}, {self.has_limits()}".lower()});"""
        if self.pairs:
            yield f"""bool is_paired =
                scans_directly(grid) && {self.pairs.name}(batch, group, grid, behavior->radius);"""

    def folding(self, term: tree.Function) -> Iterator[str]:
        neighbor = "Other neighbor = neighbor_at(group, grid, entry, position);"
        step = f"tally = {self.call(term, agent='common')};"
        yield f"{term.result} tally = {self.zeros(term.result)};"
        yield "if (is_paired) { tally = batch->tallies[i]; } else" * bool(self.pairs)
        if self.is_summed():
            yield f"""if (scans_directly(grid)) {{
                int itself = own_member(&batch->neighbors, i);
                int corner = corner_key(grid, itself, position);
                for (int row = 0; row < grid->rows; row++) {{
                    int key = row_key(grid, corner, row);
                    for (int entry = grid->starts[key]; entry < grid->starts[key + 3]; entry++) {{
                        if (is_within(grid, entry, position, behavior->radius)) {{
                            if (grid->members[entry] != itself) {{ {neighbor} {step} }}
                }} }} }} }} else"""
            pairs = zip(self.places("tally", term.result), self.places("one", term.result))
            step = f"""if (is_interpreted() || grid->is_sampled) {{
                {term.result} one = {self.call(term, tally=self.zeros(term.result))};
                {" ".join(f"{total} += {one} * grid->weights[entry];" for total, one in pairs)}
                }} else {{ {step} }}"""
        yield f"""for (int k = batch->neighbors.starts[i]; k < batch->neighbors.starts[i + 1]; k++)
            {{ int entry = batch->neighbors.entries[k]; {neighbor} {step} }}"""

    def remembering(self, memory: tree.Function) -> Iterator[str]:
        parts = zip(self.places("memory", memory.result), self.shapes.parts(memory.result))
        cells = [
            (*each, f"values[agents->slots[i] * {self.stride} + {k}]")
            for k, each in enumerate(parts)
        ]
        yield f"{memory.result} memory = {self.zeros(memory.result)};"
        for place, part, cell in cells:
            yield f"{place} = {cell}{' != 0.0' * (part.type == 'bool')};"
        yield f"memory = {self.call(memory)};"
        for place, part, cell in cells:
            yield f"{cell} = {place}{' ? 1.0 : 0.0' * (part.type == 'bool')};"

    def lines(self) -> Iterator[str]:
        if f"steer_{self.name}" in self.definitions:
            return  # It needs a search of its own, and is written by hand.
        yield from (f"// {line}" for line in self.law.comment)
        yield f"ROUTINE bool steer_{self.name}({PARAMETERS}, const Behavior *behavior) {{"
        yield "Batch *batch = &world->batch;"
        yield from self.preparations()
        yield """for (int i = 0; i < batch->count; i++) {
            Point position = own->positions[i];
            float factor = factor_at(batch, agents, i);
            Agent common = agent_at(batch, agents, own, i);
            Agent agent = varied(common, factor);"""
        idling = (
            """if (!acts(agents, behavior, i)) { batch->desires[i].urgency = 0.0f; continue; }"""
        )
        # A memory follows the agent in every state.
        yield idling * (not self.memory)
        yield from self.folding(self.term) if self.term else ()
        yield from self.remembering(self.memory) if self.memory else ()
        if self.destination:
            yield f"batch->target.items[i].position = {self.call(self.destination)};"
        yield idling * bool(self.memory)
        if self.has_limits():
            yield "if (behavior->weight > 0.0f) { put_limits(batch, i, tally.limits); }"
        yield f"put_desire(batch, i, {self.call(self.law)}); }} return true; }}"


def plain_steering(stages: dict[str, Stage]) -> Iterator[str]:
    yield "// Fills in the pulls of plain chasers, whose target is the first that is seen."
    yield """ROUTINE void steer_plainly(Batch *batch, const Preset *preset, const Agents *agents,
                                        const Members *own, const Members *seen) {
        const Behavior *behavior = &preset->behaviors[0];
        int law = behavior->law;
        Sensed item = sensed_member(seen, 0);"""
    given = {"target": "target", "speed": "speed_of(agent, behavior)", "sight_radius": "0.0f"}
    for law, each in stages.items():
        yield f"""if (law == {law}) {{ for (int i = 0; i < agents->count; i++) {{
            Agent agent = plain_agent(batch, preset, own, i);
            Other target = seen_from(item, own->positions[i]);
            batch->pulls[i] = blend_alone({each.call(each.law, **given)}, behavior->weight);
            }} return; }}"""
    yield "}"


def stages_header(tables: Tables, definitions: tree.Definitions) -> str:
    named = ((owner.keyword, law) for owner in tables.behaviors for law in owner.laws())
    stages = {f"LAW_{law.upper()}": Stage(keyword, law, definitions) for keyword, law in named}

    def test(name: str, laws: list[str]) -> str:
        return f"LAW bool {name}(int law) {{ return {' || '.join(f'law == {e}' for e in laws)}; }}"

    strides = "".join(f"law == {law} ? {e.stride} : " for law, e in stages.items() if e.stride)
    plain = {law: each for law, each in stages.items() if each.is_plain()}
    lines = [
        test("is_plain", list(plain)),
        *plain_steering(plain),
        test("needs_detail", [law for law, each in stages.items() if each.needs_detail()]),
        test("has_target", [law for law, each in stages.items() if "target" in each.inputs]),
        f"""ROUTINE Memory *memory_of(Agents *agents, const Behavior *behavior) {{
            int law = behavior->law;
            return find_memory(agents, behavior->name, law, {strides}0); }}""",
        *(line for each in stages.values() for line in each.lines()),
        "// Fills in the desires of a behavior's law. False if it has nothing to act on.",
        f"ROUTINE bool steer({PARAMETERS}, const Behavior *behavior) {{ int law = behavior->law;",
        *(
            f"if (law == {law}) {{ return steer_{each.name}({ARGUMENTS}, behavior); }}"
            for law, each in stages.items()
        ),
        "return false; }",
    ]
    return "\n".join(line for line in lines if line)
