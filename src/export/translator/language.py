"""Writing a tree as text. The defaults are those of the C family."""

import json
import textwrap
from abc import ABC, abstractmethod
from typing import Mapping

from . import tree
from .layout import WIDTH, Chain, Gap, Indent, Text, bracketed, lay_out
from .tree import Expression, Statement

# How tightly each operator binds.
CONDITIONAL, UNARY, ATOM = 0, 7, 8
BINDING = {"||": 1, "&&": 2, "==": 3, "!=": 3, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6}
BINDING |= dict.fromkeys(("<", "<=", ">", ">="), 4)


def pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel_case(name: str) -> str:
    return name[0] + pascal_case(name)[1:]


def binding(node: Expression) -> int:
    if isinstance(node, tree.Binary):
        return BINDING.get(node.operator, CONDITIONAL)
    if isinstance(node, tree.Literal) and str(node.value).startswith("-"):
        return UNARY
    if isinstance(node, (tree.Unary, tree.Cast)):
        return UNARY
    return CONDITIONAL if isinstance(node, tree.Conditional) else ATOM


def cases(node: tree.If) -> list[tuple[Expression | None, list[Statement]]]:
    """The conditions and bodies of a chain of `else if`. A last `else` has no condition."""
    match node.otherwise:
        case []:
            return [(node.condition, node.then)]
        case [tree.If(above=[]) as inner]:
            return [(node.condition, node.then), *cases(inner)]
    return [(node.condition, node.then), (None, node.otherwise)]


def is_simple(node: tree.If) -> bool:
    kinds = (tree.Assign, tree.Evaluate, tree.Return, tree.Break, tree.Continue)
    return not node.otherwise and len(node.then) == 1 and isinstance(node.then[0], kinds)


class Language(ABC):
    INDENT = "    "
    DEPTH = 0  # Of a definition.
    COMMENT = "//"
    END = ";"
    HAS_SHORT_FORM = False  # Whether a block of one short statement goes on its opening's line.
    HAS_COMPOUND_ASSIGNMENT = True
    OPERATORS: Mapping[str, str] = {}
    RESERVED: frozenset[str] = frozenset()

    def __init__(self, definitions: tree.Definitions) -> None:
        self.definitions = definitions
        self.lines: list[str] = []
        self.depth = self.DEPTH

    @abstractmethod
    def write(self, entries: list[str]) -> None:
        """Writes the functions that a template calls, and all that they need."""

    @abstractmethod
    def declared(self, local: tree.Local) -> str:
        """What introduces a local."""

    @abstractmethod
    def law_call(self, node: tree.Call) -> Text:
        """A call of a translated function."""

    def text(self, entries: list[str]) -> str:
        self.write(entries)
        return "\n".join(self.lines).strip("\n") + "\n"

    # Names

    def cased(self, name: str) -> str:
        return name

    def member_name(self, name: str) -> str:
        return self.cased(name) + "_" * (name in self.RESERVED)

    def local_name(self, name: str) -> str:
        return self.member_name(name)

    # Expressions

    def native(self, node: Expression) -> Expression:
        """The language's own way to say an expression, looking no deeper than its top."""
        return node

    def literal(self, node: tree.Literal) -> str:
        return json.dumps(node.value)

    def member(self, node: tree.Member) -> Text:
        return [self.expression(node.owner, ATOM), ".", self.member_name(node.name)]

    def cast(self, node: tree.Cast) -> Text:
        return [f"({node.type})", self.expression(node.operand, UNARY)]

    def conditional(self, node: tree.Conditional) -> Text:
        condition, then = (self.expression(n, CONDITIONAL + 1) for n in (node.condition, node.then))
        otherwise = self.expression(node.otherwise)
        return Chain(Indent([condition, Gap(), "? ", then, Gap(), ": ", otherwise]))

    def binary(self, node: tree.Binary) -> Text:
        # Rounding depends on the order, so a right operand of equal rank keeps its brackets.
        left = self.native(node.left)
        is_chain = node.operator in ("+", "-", "*", "/", "&&", "||")
        if is_chain and isinstance(left, tree.Binary) and binding(left) == binding(node):
            start = self.binary(left)
        else:
            start = self.operand(left, node)
        operator = self.OPERATORS.get(node.operator, node.operator)
        return [start, Gap(), operator, " ", self.operand(node.right, node)]

    def operand(self, node: Expression, of: tree.Binary) -> Text:
        # Some brackets are not needed, but the languages differ, and compilers ask for them.
        least = {"||": BINDING["&&"], "==": BINDING["<"], "!=": BINDING["<"]}.get(of.operator)
        is_known = of.operator in BINDING
        return self.expression(node, (least or binding(of)) + 1 if is_known else UNARY)

    def call(self, name: Text, arguments: list[Expression]) -> Text:
        return bracketed([name, "("], [self.expression(argument) for argument in arguments], ")")

    def builtin(self, node: tree.Builtin) -> Text:
        receiver = [self.expression(node.receiver, ATOM), "."] if node.receiver else []
        name = [receiver, node.text]
        return name if node.arguments is None else self.call(name, node.arguments)

    def bare(self, node: Expression) -> Text:
        match node:
            case tree.Literal():
                return self.literal(node)
            case tree.Local():
                return self.local_name(node.name)
            case tree.Member():
                return self.member(node)
            case tree.Element():
                return [self.expression(node.array, ATOM), "[", self.expression(node.index), "]"]
            case tree.Unary():
                operator = self.OPERATORS.get(node.operator, node.operator)
                return [operator, self.expression(node.operand, ATOM)]
            case tree.Binary():
                return Chain(Indent(self.binary(node)))
            case tree.Conditional():
                return self.conditional(node)
            case tree.Cast():
                return self.cast(node)
            case tree.Call():
                return self.law_call(node)
            case tree.Builtin():
                return self.builtin(node)
        raise TypeError(node)

    def expression(self, node: Expression, least_binding: int = CONDITIONAL) -> Text:
        node = self.native(node)
        return self.bare(node) if binding(node) >= least_binding else ["(", self.bare(node), ")"]

    # Statements

    def line(self, *text: Text) -> None:
        self.lines += lay_out(text, self.depth, self.INDENT) if text else [""]

    def comment(self, lines: list[str]) -> None:
        room = WIDTH - len(f"{self.INDENT * self.depth}{self.COMMENT} ".expandtabs(4))
        if any(len(line) > room for line in lines):
            lines = textwrap.wrap(" ".join(lines), room)
        for line in lines:
            self.line(self.COMMENT, " ", line)

    def indented(self, statements: list[Statement]) -> None:
        self.depth += 1
        for statement in statements:
            for comment in statement.above:
                self.line() if comment is None else self.comment([comment])
            self.statement(statement)
        self.depth -= 1

    def block(self, opening: Text, body: list[Statement]) -> None:
        self.line(opening, " {")
        self.indented(body)
        self.line("}")

    def shorten(self, first: int, closing: str = "") -> None:
        """Puts the block that was written from a line on into one line, if that is all it needs."""
        parts = [
            each.strip() for each in self.lines[first:] if each.strip() not in ("{", "}", "end")
        ]
        line = self.INDENT * self.depth + " ".join(parts).replace(") { ", ") ", 1) + closing
        if self.HAS_SHORT_FORM and len(parts) == 2 and len(line) <= WIDTH:
            self.lines[first:] = [line]

    def branch(self, node: tree.If) -> None:
        first = len(self.lines)
        for index, (condition, body) in enumerate(cases(node)):
            start = len(self.lines)
            test = ["if (", self.expression(condition), ")"] if condition else []
            self.block(["else" * (index > 0), " " * bool(index and test), test], body)
            if index > 0 and self.lines[start].endswith("{"):
                self.lines[start - 1] += " " + self.lines.pop(start).lstrip()
        if is_simple(node):
            self.shorten(first)

    def assignment(self, node: tree.Assign) -> None:
        target, value = self.expression(node.target), self.native(node.value)
        match value:
            case tree.Binary(operator="+" | "-" | "*") if (
                self.HAS_COMPOUND_ASSIGNMENT and value.left == node.target
            ):
                self.line(target, f" {value.operator}= ", self.expression(value.right), self.END)
            case _:
                self.line(target, " = ", self.expression(node.value), self.END)

    def counted_loop(self, node: tree.For) -> None:
        start = [self.declared(node.counter), " = ", self.expression(node.start)]
        test = self.expression(tree.Binary("bool", "<", node.counter, node.end))
        name = self.local_name(node.counter.name)
        self.block(["for (", start, "; ", test, f"; {name}++)"], node.body)

    def while_loop(self, node: tree.While) -> None:
        self.block(["while (", self.expression(node.condition), ")"], node.body)

    def statement(self, node: Statement) -> None:
        match node:
            case tree.Declare():
                value = [" = ", self.expression(node.value)] if node.value else []
                self.line(self.declared(node.local), *value, self.END)
            case tree.Assign():
                self.assignment(node)
            case tree.Evaluate():
                self.line(self.expression(node.value), self.END)
            case tree.If():
                self.branch(node)
            case tree.For():
                self.counted_loop(node)
            case tree.While():
                self.while_loop(node)
            case tree.Break() | tree.Continue():
                self.line(type(node).__name__.lower(), self.END)
            case tree.Return():
                value = [" ", self.expression(node.value)] if node.value else []
                self.line("return", *value, self.END)
            case _:
                raise TypeError(node)
