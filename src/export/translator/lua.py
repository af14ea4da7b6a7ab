"""Lua 5.1 to 5.4. Arrays count from 0, and keep their size in `size`. A chunk may have only 200
locals, so the functions and records are members of the table `kernel`."""

from . import natives, tree
from .flat import FlatLanguage, is_integer_division
from .language import cases, is_simple
from .layout import Text, bracketed
from .lowering import Result, Scratch
from .tree import ARRAY, Binary, Expression, Statement

MAX_LOCALS = 170  # Of Lua's 200 for a function. Any more are kept in a table.


def as_and_or(node: tree.Conditional) -> Expression:
    """`a and b or c` holds as long as b cannot be false."""
    otherwise = node.otherwise
    if node.type == "bool":
        otherwise = Binary("bool", "&&", tree.Unary("bool", "!", node.condition), otherwise)
    return Binary(node.type, "||", Binary(node.type, "&&", node.condition, node.then), otherwise)


def has_jump(body: list[Statement], kind: type) -> bool:
    """Whether a loop's body has a break or continue of its own."""
    branches = (each for each in body if isinstance(each, tree.If))
    inside = (has_jump(each.then + each.otherwise, kind) for each in branches)
    return any(isinstance(each, kind) for each in body) or any(inside)


class Lua(FlatLanguage):
    INDENT = "  "
    COMMENT = "--"
    END = ""
    HAS_SHORT_FORM = True
    HAS_COMPOUND_ASSIGNMENT = False
    JOIN = ".."
    OPERATORS = {"&&": "and", "||": "or", "!": "not ", "!=": "~="}
    RESERVED = frozenset(
        """abs and elseif end floor function goto grow has_bit in is_stopped kernel local max min
        nil not or repeat spilled sqrt then truncate until""".split()
    )
    NATIVES = natives.SCALAR | natives.INTERPRETED
    FUNCTIONS = {
        **{name: name for name in ("min", "max", "sqrt", "abs", "floor", "has_bit")},
        "floor_to_int": "floor",
    }

    # Of the function that is being written.
    spilled: set[str]
    locals: int
    has_rounds: bool  # The innermost loop has a continue.

    def function_name(self, name: str) -> str:
        return f"kernel.{name}"

    def local_name(self, name: str) -> str:
        return f"spilled.{name}" if name in self.spilled else name

    def declared(self, local: tree.Local) -> str:
        self.locals += 1
        if self.locals > MAX_LOCALS:
            self.spilled.add(local.name)
            return self.local_name(local.name)
        return f"local {local.name}"

    def native(self, node: Expression) -> Expression:
        match node:
            case Result():
                return tree.Builtin(node.type, f"kernel[{node.index}]")
            case Scratch():
                return tree.Builtin(node.type, f"kernel.{node.name}")
            case tree.Cast() if node.type in tree.INTEGERS and node.operand.type in tree.REALS:
                return tree.Builtin(node.type, "truncate", [node.operand])
            case tree.Cast():
                return self.native(node.operand)
            case tree.Conditional():
                return as_and_or(node)
            case Binary() if is_integer_division(node):
                return tree.Call("int", "floor", [Binary("double", "/", node.left, node.right)])
            case tree.Call(name="modulo"):
                return Binary("int", "%", *node.arguments)
            case tree.Call(name="CAPACITY"):
                return tree.Builtin("int", "size", None, node.arguments[0])
        return super().native(node)

    def indented(self, statements: list[Statement]) -> None:
        outer = self.locals
        super().indented(statements)
        self.locals = outer

    def block(self, opening: Text, body: list[Statement]) -> None:
        self.line(opening)
        self.indented(body)
        self.line("end")

    def branch(self, node: tree.If) -> None:
        first = len(self.lines)
        for index, (condition, body) in enumerate(cases(node)):
            keyword = "elseif " if index > 0 else "if "
            self.line([keyword, self.expression(condition), " then"] if condition else "else")
            self.indented(body)
        self.line("end")
        if is_simple(node):
            self.shorten(first, " end")

    def loop(self, opening: Text, body: list[Statement]) -> None:
        """There is no continue, so the body becomes a loop of one round to break out of."""
        outer, self.has_rounds = self.has_rounds, has_jump(body, tree.Continue)
        self.locals += 5
        if self.has_rounds:
            stops = has_jump(body, tree.Break)
            self.line(opening)
            self.depth += 1
            self.lines += [self.INDENT * self.depth + "local is_stopped = false"] * stops
            self.line("repeat")
            self.indented(body)
            self.line("until true")
            self.lines += [self.INDENT * self.depth + "if is_stopped then break end"] * stops
            self.depth -= 1
            self.line("end")
        else:
            self.block(opening, body)
        self.locals -= 5
        self.has_rounds = outer

    def counted_loop(self, node: tree.For) -> None:
        last = self.expression(Binary("int", "-", node.end, tree.Literal("int", 1)))
        start = self.expression(node.start)
        self.loop([f"for {node.counter.name} = ", start, ", ", last, " do"], node.body)

    def while_loop(self, node: tree.While) -> None:
        self.loop(["while ", self.expression(node.condition), " do"], node.body)

    def statement(self, node: Statement) -> None:
        if isinstance(node, tree.Break) and self.has_rounds:
            self.line("is_stopped = true")
        if isinstance(node, tree.Declare) and node.value is None:
            node = tree.Declare(node.local, tree.Builtin("", "nil"))
        super().statement(tree.Break() if isinstance(node, tree.Continue) else node)

    def initial(self, name: str, size: int) -> str:
        if name.endswith(ARRAY):
            return f"grow({{ size = 0 }}, {size})" if size else "{ size = 0 }"
        if self.is_record(name):
            return f"kernel.{name}()"
        return {"bool": "false", "Text": '""', "double": "0.0"}.get(name, "0")

    def enlargement(self, array: Expression, size: Expression) -> Statement:
        item = tree.item_type(array.type)
        maker: list[Expression] = [tree.Builtin("", f"kernel.{item}")] * self.is_record(item)
        return tree.Evaluate(tree.Builtin("void", "grow", [array, size, *maker]))

    def record(self, name: str, members: list[tuple[tree.Field, int]]) -> None:
        self.lines += [f"function kernel.{name}()", "  return {"]
        for field, size in members:
            value = f"{self.member_name(field.name)} = {self.initial(field.type, size)},"
            self.line("    ", value, f" -- {field.comment}" if field.comment else "")
        self.lines += ["  }", "end"]

    def function(self, function: tree.Function) -> None:
        self.spilled, self.locals, self.has_rounds = set(), len(function.parameters), False
        parameters = [each.name for each in function.parameters]
        self.line(bracketed(f"function kernel.{function.name}(", parameters, ")"))
        first = len(self.lines)
        self.indented(function.body)
        self.lines[first:first] = ["  local spilled = {}"] * bool(self.spilled)
        self.line("end")

    def workspace(self) -> None:
        for each in self.program.scratch.values():
            self.line(f"kernel.{each.name} = {self.initial(each.type, each.size)}")
