"""Typed GDScript for Godot 4. Records are inner classes, and functions are methods of one more."""

from . import natives, tree
from .builder import VECTOR
from .flat import FlatLanguage, bit_test, is_integer_division
from .language import CONDITIONAL, UNARY, cases
from .layout import Chain, Gap, Group, IfBroken, Indent, Text, bracketed
from .tree import Expression, Statement

TYPES = {
    VECTOR: "Vector2",
    "double": "float",
    "Text": "String",
    VECTOR + "[]": "PackedVector2Array",
    "double[]": "PackedFloat64Array",
    "int[]": "PackedInt32Array",
}
METHODS = "cross dot length length_squared lerp limit_length normalized orthogonal".split()
OF_A_DIFFERENCE = {"length": "distance_to", "length_squared": "distance_squared_to"}


class GDScript(FlatLanguage):
    INDENT = "\t"
    COMMENT = "#"
    END = ""
    GAP = 2
    ALIASES = {**FlatLanguage.ALIASES, "long long": "int", "Vec2": VECTOR, "Point": VECTOR}
    OPERATORS = {"&&": "and", "||": "or", "!": "not "}
    # Keywords, and what every script or object has.
    RESERVED = frozenset(
        """abs and as assert await call ceil char clamp class connect convert cos ease exp floor
        free func get hash in is len lerp load log match max min not or ord pass pow
        print range reference remap round script seed self set sign signal sin snapped
        sqrt str tan tr var when wrap yield""".split()
    )
    NATIVES = natives.SCALAR | natives.INTERPRETED | natives.VECTORS
    FUNCTIONS = {
        **{name: name + "f" for name in ("min", "max", "abs", "floor")},
        "sqrt": "sqrt",
        "floor_to_int": "floori",
        "modulo": "posmod",
        "vector": "Vector2",
    }

    def type(self, name: str) -> str:
        item = tree.item_type(name)
        if self.is_record(item):
            return f"Sl{item}" if item == name else f"Array[Sl{item}]"
        return TYPES.get(name, name)

    def typed(self, local: tree.Local | tree.Field) -> str:
        return f"{self.member_name(local.name)}: {self.type(local.type)}"

    def declared(self, local: tree.Local) -> str:
        return "var " + self.typed(local)

    def literal(self, node: tree.Literal) -> str:
        return "Vector2.ZERO" if node.type == VECTOR else super().literal(node)

    def native(self, node: Expression) -> Expression:
        match node:
            case tree.Cast():
                return tree.Builtin(node.type, self.type(node.type), [node.operand])
            case tree.Call(arguments=[tree.Binary(operator="-") as difference]) if (
                node.name in OF_A_DIFFERENCE
            ):
                method = OF_A_DIFFERENCE[node.name]
                return tree.Builtin(node.type, method, [difference.right], difference.left)
            case tree.Call() if node.name in METHODS:
                return tree.Builtin(node.type, node.name, node.arguments[1:], node.arguments[0])
            case tree.Call(name="saturate"):
                bounds = [tree.Literal("double", 0.0), tree.Literal("double", 1.0)]
                return tree.Builtin(node.type, "clampf", [*node.arguments, *bounds])
            case tree.Binary() if is_integer_division(node):  # Which Godot warns of.
                ratio = tree.Binary("double", "/", node.left, tree.Cast("double", node.right))
                return tree.Builtin("int", "int", [ratio])
            case tree.Call(name="has_bit"):
                return bit_test(node)
            case tree.Call(name="CAPACITY"):
                return tree.Builtin("int", "size", [], node.arguments[0])
        return super().native(node)

    def operand(self, node: Expression, of: tree.Binary) -> Text:
        """`not` binds more loosely than a comparison."""
        is_compared = isinstance(node, tree.Unary) and of.operator in ("==", "!=")
        return self.expression(node, UNARY + 1) if is_compared else super().operand(node, of)

    def line(self, *text: Text) -> None:
        """A line may only break inside brackets, which a long operation is given at its top."""
        parts = [
            Group([IfBroken("("), e, IfBroken(")")]) if isinstance(e, Chain) else e for e in text
        ]
        super().line(*parts)

    def block(self, opening: Text, body: list[Statement]) -> None:
        self.line(*(opening if isinstance(opening, list) else [opening]), ":")
        self.indented(body or [tree.Evaluate(tree.Builtin("void", "pass"))])

    def conditional(self, node: tree.Conditional) -> Text:
        then, condition = (self.expression(n, CONDITIONAL + 1) for n in (node.then, node.condition))
        otherwise = self.expression(node.otherwise)
        return Chain(Indent([then, Gap(), "if ", condition, Gap(), "else ", otherwise]))

    def branch(self, node: tree.If) -> None:
        for index, (condition, body) in enumerate(cases(node)):
            keyword = "elif " if index > 0 else "if "
            self.block([keyword, self.expression(condition)] if condition else "else", body)

    def counted_loop(self, node: tree.For) -> None:
        """Before Godot 4.5, range() allocates an array unless its bounds are constants."""
        bounds = self.call("Vector2i", [node.start, node.end])
        if node.start == tree.Literal("int", 0):
            bounds = self.expression(node.end)
        self.block([f"for {self.parameter(node.counter, node.body)} in ", bounds], node.body)

    def while_loop(self, node: tree.While) -> None:
        self.block(["while ", self.expression(node.condition)], node.body)

    def parameter(self, local: tree.Local, body: list[Statement]) -> str:
        return "_" * (local not in tree.walk(body)) + self.typed(local)

    def enlargement(self, array: Expression, size: Expression) -> Statement:
        item = tree.item_type(array.type)
        if self.is_record(item):
            record = tree.Builtin(item, f"Sl{item}.new()")
            return tree.Evaluate(tree.Builtin("", "append", [record], array))
        return tree.Evaluate(tree.Builtin("", "resize", [size], array))

    def variables(self, members: list[tuple[tree.Field, int]]) -> None:
        for field, _ in members:
            value = f" = Sl{field.type}.new()" if self.is_record(field.type) else ""
            self.line(
                "var ", self.typed(field), value, f"  # {field.comment}" * bool(field.comment)
            )
        sized = [f"{self.member_name(f.name)}.resize({size})" for f, size in members if size]
        if sized:
            self.line()
            self.block("func _init() -> void", [tree.Evaluate(tree.Builtin("", e)) for e in sized])

    def record(self, name: str, members: list[tuple[tree.Field, int]]) -> None:
        self.line(f"class Sl{name}:")
        self.depth += 1
        self.variables(members)
        self.depth -= 1

    def function(self, function: tree.Function) -> None:
        parameters = [self.parameter(each, function.body) for each in function.parameters]
        closing = f") -> {self.type(function.result)}"
        self.block(bracketed(f"func {function.name}(", parameters, closing), function.body)

    def workspace(self) -> None:
        members = [(tree.Field(each.type, name), 0) for name, each in self.results.items()]
        members += [(tree.Field(e.type, e.name), e.size) for e in self.program.scratch.values()]
        self.variables(members)

    def write(self, entries: list[str]) -> None:
        self.records()
        self.start(["The steering itself."])
        self.line("class SlKernel:")
        self.depth, self.GAP = 1, 1
        self.functions(entries)
