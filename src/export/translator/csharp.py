"""C# 6, as members of the class Kernel. In Mono, plain numbers are fast and structs are not."""

from . import tree
from .flat import FlatLanguage, bit_test
from .language import UNARY, camel_case, pascal_case
from .layout import Text, bracketed
from .tree import ARRAY, Expression, Statement

TYPES = {"long long": "long", "Text": "string"}
IN_DOUBLES = ("sqrt", "floor")  # MathF is missing from .NET Framework.


class CSharp(FlatLanguage):
    DEPTH = 2
    HAS_SHORT_FORM = True
    ALIASES = {"Name": "Text"}
    RESERVED = frozenset(
        """as base byte case checked class decimal default delegate event fixed in interface
        internal is lock new null object operator out override params private public
        ref string this throw try""".split()
    )
    FUNCTIONS = {
        **{name: f"Math.{name.capitalize()}" for name in ("abs", *IN_DOUBLES)},
        **{name: name.capitalize() for name in ("min", "max", "modulo")},
    }

    def cased(self, name: str) -> str:
        return camel_case(name)

    def member_name(self, name: str) -> str:
        return pascal_case(name)

    def local_name(self, name: str) -> str:
        return camel_case(name)

    def function_name(self, name: str) -> str:
        return pascal_case(name) + "Of" * (pascal_case(name) in self.definitions)

    def type(self, name: str) -> str:
        item = tree.item_type(name)
        if item != name and self.is_record(item):
            return f"List<{item}>"
        return TYPES.get(item, item) + ARRAY * (item != name)

    def declared(self, local: tree.Local) -> str:
        return f"{self.type(local.type)} {self.local_name(local.name)}"

    def literal(self, node: tree.Literal) -> str:
        return super().literal(node) + {"float": "f", "long long": "L"}.get(node.type, "")

    def cast(self, node: tree.Cast) -> Text:
        return [f"({self.type(node.type)})", self.expression(node.operand, UNARY)]

    def native(self, node: Expression) -> Expression:
        match node:
            case tree.Call(type="float") if node.name in IN_DOUBLES:
                return tree.Cast("float", tree.Call("double", node.name, node.arguments))
            case tree.Call(name="floor_to_int"):
                return tree.Cast("int", tree.Call("double", "floor", node.arguments))
            case tree.Call(name="has_bit"):
                return bit_test(node)
            case tree.Call(name="CAPACITY", arguments=[array]):
                is_list = self.is_record(tree.item_type(array.type))
                return tree.Builtin("int", "Count" if is_list else "Length", None, array)
        return super().native(node)

    def block(self, opening: Text, body: list[Statement]) -> None:
        self.line(opening)
        self.line("{")
        self.indented(body)
        self.line("}")

    def initial(self, name: str, size: int) -> str:
        item = tree.item_type(name)
        if self.is_record(item):
            return f" = new {self.type(name)}()"
        if item != name:
            return f" = new {self.type(item)}[{size}]"
        return ' = ""' if name == "Text" else ""

    def enlargement(self, array: Expression, size: Expression) -> Statement:
        item = tree.item_type(array.type)
        if self.is_record(item):
            record = tree.Builtin(item, f"new {item}()")
            return tree.Evaluate(tree.Builtin("void", "Add", [record], array))
        return tree.Assign(array, tree.Builtin(array.type, "Grown", [array, size]))

    def record(self, name: str, members: list[tuple[tree.Field, int]]) -> None:
        self.line(f"public partial class {name}")
        self.line("{")
        for field, size in members:
            declared = f"public {self.type(field.type)} {pascal_case(field.name)}"
            comment = f" // {field.comment}" if field.comment else ""
            self.line(self.INDENT, declared, self.initial(field.type, size), ";", comment)
        self.line("}")

    def function(self, function: tree.Function) -> None:
        opening = f"internal {self.type(function.result)} {self.function_name(function.name)}("
        parameters = [self.declared(parameter) for parameter in function.parameters]
        self.block(bracketed(opening, parameters, ")"), function.body)

    def workspace(self) -> None:
        for name, result in self.results.items():
            self.line(f"private {self.type(result.type)} {name};")
        for each in self.program.scratch.values():
            declared = f"private readonly {self.type(each.type)} {self.cased(each.name)}"
            self.line(declared, self.initial(each.type, each.size), ";")
