"""JavaScript. An array of structs is one typed array, so that a step allocates nothing."""

from . import tree
from .flat import FlatLanguage, bit_test, is_integer_division, operation
from .language import camel_case
from .layout import bracketed
from .lowering import Result
from .tree import ARRAY, Expression, Statement


class JavaScript(FlatLanguage):
    INDENT = "  "
    INTERLEAVES = True
    HAS_SHORT_FORM = True
    OPERATORS = {"==": "===", "!=": "!=="}
    RESERVED = frozenset(
        """arguments await case catch class default delete eval export function grown import in
        interface let modulo new null package private public results super this throw try var with
        yield""".split()
    )
    FUNCTIONS = {
        **{name: f"Math.{name}" for name in ("min", "max", "sqrt", "abs", "floor")},
        "modulo": "modulo",
    }

    def cased(self, name: str) -> str:
        return camel_case(name)

    def declared(self, local: tree.Local) -> str:
        return f"{'let' if local.name in self.changing else 'const'} {self.local_name(local.name)}"

    def whole(self, node: Expression, value: Expression) -> Expression:
        if node.type == "int":
            return operation(node, "|", value, tree.Literal("int", 0))
        return tree.Builtin(node.type, "Math.trunc", [value])

    def native(self, node: Expression) -> Expression:
        match node:
            case Result(type="double"):  # A variable of the module would be boxed.
                return tree.Builtin(node.type, f"results[{node.index}]")
            case tree.Conditional(then=tree.Literal(value=1), otherwise=tree.Literal(value=0)):
                return tree.Unary(node.type, "+", node.condition)  # Which has no branch.
            case tree.Cast() if node.type in tree.INTEGERS and node.operand.type != "int":
                return self.whole(node, node.operand)
            case tree.Cast():
                return self.native(node.operand)
            case tree.Binary() if is_integer_division(node):
                return self.whole(node, tree.Binary("double", "/", node.left, node.right))
            case tree.Call(name="floor_to_int"):
                return self.whole(node, tree.Call("double", "floor", node.arguments))
            case tree.Call(name="has_bit"):
                return bit_test(node)
            case tree.Call(name="CAPACITY"):
                return tree.Builtin("int", "length", None, node.arguments[0])
        return super().native(node)

    def initial(self, name: str, size: int) -> str:
        item = tree.item_type(name)
        if self.is_record(item):
            return f"new {item}()" if item == name else "[]"
        if name.endswith(ARRAY):
            kind = "Int32" if item == "int" else "Float64"
            return f"new {kind}Array({size})" if size else f"NO_{kind.upper()}S"
        return {"bool": "false", "Text": '""'}.get(name, "0")

    def enlargement(self, array: Expression, size: Expression) -> Statement:
        item = tree.item_type(array.type)
        if self.is_record(item):
            record = tree.Builtin(item, f"new {item}()")
            return tree.Evaluate(tree.Builtin("void", "push", [record], array))
        return tree.Assign(array, tree.Builtin(array.type, "grown", [array, size]))

    def record(self, name: str, members: list[tuple[tree.Field, int]]) -> None:
        self.line(f"class {name} {{")
        for field, size in members:
            value = f"{self.member_name(field.name)} = {self.initial(field.type, size)};"
            self.line(self.INDENT, value, f" // {field.comment}" if field.comment else "")
        self.line("}")

    def function(self, function: tree.Function) -> None:
        nodes = list(tree.walk(function.body))
        targets = [node.target for node in nodes if isinstance(node, tree.Assign)]
        targets += [node.counter for node in nodes if isinstance(node, tree.For)]
        self.changing = {each.name for each in targets if isinstance(each, tree.Local)}
        parameters = [self.local_name(each.name) for each in function.parameters]
        opening = f"function {self.function_name(function.name)}("
        self.block(bracketed(opening, parameters, ")"), function.body)

    def workspace(self) -> None:
        structs = (e for e in self.definitions.values() if isinstance(e, tree.Function))
        size = max(len(self.shapes.parts(each.result)) for each in structs)
        self.line(f"const results = new Float64Array({size});")
        for name in self.results:
            self.line(f"let {name};")
        for each in self.program.scratch.values():
            self.line(f"const {self.cased(each.name)} = {self.initial(each.type, each.size)};")
