"""Reads definitions and statements, and refuses what is outside the subset."""

from typing import Any, Callable, Iterator

from pycparser import c_ast
from pycparser.c_parser import CParser, ParseError

from . import tree
from .expressions import Scope, read_array, read_as, read_constant, read_expression, read_type
from .source import Source, SubsetError, refuse
from .tree import ARRAY, Literal, Local, Statement

STEPS = {"p++": "+", "++": "+", "p--": "-", "--": "-"}


def first_line(node: Any) -> int:
    own = [node.coord.line] if node.coord else []
    return min((line for line in own + [first_line(child) for child in node] if line), default=0)


def counts_up(loop: Any) -> bool:
    match loop:
        case c_ast.For(
            init=c_ast.DeclList(decls=[_]),
            cond=c_ast.BinaryOp(op="<" | "<=", left=c_ast.ID()),
            next=c_ast.UnaryOp(op="p++", expr=c_ast.ID()),
        ):
            return bool(loop.init.decls[0].name == loop.cond.left.name == loop.next.expr.name)
    return False


class FileReader:
    def __init__(self, source: Source, definitions: tree.Definitions) -> None:
        self.source = source
        self.definitions = definitions
        self.result = "void"  # Of the function that is being read.

    def local(self, node: Any, scope: Scope) -> Local:
        if node.name in scope.locals or node.storage:
            raise refuse(node, f"{node.name} must be a plain local with a name of its own")
        local = scope.locals[node.name] = Local(read_type(node.type, scope), node.name)
        if isinstance(node.type, c_ast.TypeDecl) and tree.is_record(local.type, self.definitions):
            raise refuse(node, "a record is never copied: point at it")
        return local

    def declaration(self, node: Any, scope: Scope) -> Statement:
        if isinstance(node.type, c_ast.ArrayDecl) and node.init is None:
            size = read_constant("int", node.type.dim, scope)
            return tree.DeclareArray(self.local(node, scope), int(size.value))
        if node.init is None:
            raise refuse(node, "a local starts with a value")
        value = read_as(read_type(node.type, scope), node.init, scope)
        return tree.Declare(self.local(node, scope), value)

    def assignment(self, node: Any, scope: Scope) -> Statement:
        target = read_expression(node.lvalue, scope)
        is_reference = target.type.endswith(ARRAY) or tree.is_record(target.type, self.definitions)
        if is_reference and not isinstance(target, Local):
            raise refuse(node, "a record owns its arrays and records, which cannot be replaced")
        value = node.rvalue
        if node.op != "=":
            value = c_ast.BinaryOp(node.op.removesuffix("="), node.lvalue, value, node.coord)
        return tree.Assign(target, read_as(target.type, value, scope))

    def loop(self, node: Any, scope: Scope) -> Statement:
        first = self.declaration(node.init.decls[0], scope) if counts_up(node) else None
        if isinstance(first, tree.Declare) and first.value and first.local.type == "int":
            end = read_as("int", node.cond.right, scope)
            if node.cond.op == "<=":
                end = tree.Binary("int", "+", end, Literal("int", 1))
            body = self.block(node.stmt, scope)
            fixed = [first.local, *tree.walk(end)]
            if not any(isinstance(s, tree.Assign) and s.target in fixed for s in tree.walk(body)):
                return tree.For(first.local, first.value, end, body)
        raise refuse(node, "a for counts up by one to a fixed end; any other loop is a while")

    def statement(self, node: Any, scope: Scope) -> Statement:
        match node:
            case c_ast.Decl():
                return self.declaration(node, scope)
            case c_ast.Assignment():
                return self.assignment(node, scope)
            case c_ast.UnaryOp() if node.op in STEPS:
                one = c_ast.Constant("int", "1", node.coord)
                step = c_ast.Assignment(STEPS[node.op] + "=", node.expr, one, node.coord)
                return self.assignment(step, scope)
            case c_ast.FuncCall(name=c_ast.ID(name="RESERVE")):
                array = read_array(node.args.exprs[0], scope)
                if isinstance(array, tree.Member):
                    return tree.Reserve(array, read_as("int", node.args.exprs[1], scope))
            case c_ast.FuncCall(name=c_ast.ID(name="APPEND")):
                name, text = (read_as("Name", each, scope) for each in node.args.exprs)
                return tree.Assign(name, tree.Call("Text", "joined", [name, text]))
            case c_ast.FuncCall():
                return tree.Evaluate(read_expression(node, scope))
            case c_ast.If():
                otherwise = self.block(node.iffalse, scope) if node.iffalse else []
                condition = read_as("bool", node.cond, scope)
                return tree.If(condition, self.block(node.iftrue, scope), otherwise)
            case c_ast.For():
                return self.loop(node, scope.inner())
            case c_ast.While():
                return tree.While(read_as("bool", node.cond, scope), self.block(node.stmt, scope))
            case c_ast.Break():
                return tree.Break()
            case c_ast.Continue():
                return tree.Continue()
            case c_ast.Return():
                return tree.Return(read_as(self.result, node.expr, scope) if node.expr else None)
        raise refuse(node, f"{type(node).__name__} is not a statement of laws")

    def block(self, node: Any, outer: Scope) -> list[Statement]:
        scope = outer.inner()
        statements = []
        for item in (node.block_items or []) if isinstance(node, c_ast.Compound) else [node]:
            statement = self.statement(item, scope)
            line = first_line(item)
            beside = self.source.beside(line)
            statement.above = self.source.above(line) + ([beside] if beside else [])
            statements.append(statement)
        return statements

    def struct(self, node: Any, comment: list[str], scope: Scope) -> tree.Struct:
        struct = tree.Struct(node.name, comment, [])
        for member in node.type.type.decls:
            is_array = not isinstance(member.type, c_ast.TypeDecl)
            item = read_type(member.type.type if is_array else member.type, scope)
            field = tree.Field(item + ARRAY * is_array, member.name)
            field.comment = self.source.beside(member.coord.line)
            if isinstance(member.type, c_ast.ArrayDecl):
                field.size = int(read_constant("int", member.type.dim, scope).value)
            struct.fields.append(field)
            if is_array or item in tree.TEXTS or tree.is_record(item, self.definitions):
                struct.is_record = True
        return struct

    def enumerators(self, node: Any, scope: Scope) -> Iterator[tree.Definition]:
        value = -1
        for each in node.values.enumerators:
            value = int(read_constant("int", each.value, scope).value) if each.value else value + 1
            yield tree.Constant(each.name, [], Literal("int", value))

    def function(self, node: Any, comment: list[str], scope: Scope) -> tree.Function:
        signature = node.decl.type
        self.result = read_type(signature.type, scope)
        parameters = [self.local(each, scope) for each in signature.args.params if each.name]
        body, is_routine = self.block(node.body, scope), "inline" not in node.decl.funcspec
        return tree.Function(node.decl.name, comment, self.result, parameters, body, is_routine)

    def read(self, node: Any) -> Iterator[tree.Definition]:
        comment = [line for line in self.source.above(first_line(node)) if line]
        scope = Scope(self.definitions)
        match node:
            case c_ast.Typedef(type=c_ast.TypeDecl(type=c_ast.Struct(decls=[_, *_]))):
                yield self.struct(node, comment, scope)
            case c_ast.Typedef(type=c_ast.TypeDecl(type=c_ast.Enum())):
                yield tree.Enumeration(node.name, comment)
                yield from self.enumerators(node.type.type, scope)
            case c_ast.Decl(type=c_ast.Enum()):
                yield from self.enumerators(node.type, scope)
            case c_ast.Decl(quals=["const"], type=c_ast.TypeDecl()) if node.init:
                value = read_constant(read_type(node.type, scope), node.init, scope)
                yield tree.Constant(node.name, comment, value)
            case c_ast.FuncDef() if node.decl.name.endswith("_free"):
                pass  # For the simulator alone: an export frees a record by its members.
            case c_ast.FuncDef() if node.decl.type.args:
                yield self.function(node, comment, scope)
            case _:
                raise refuse(node, "a file of laws holds only types, constants and functions")


class Reader:
    """Gathers every definition by name, each after those that it uses."""

    def __init__(self, text_of: Callable[[str, tree.Definitions], str]) -> None:
        self.text_of = text_of  # A file may be made from the definitions before it.
        self.definitions: tree.Definitions = {}
        self.included = {"laws/law.h"}

    def include(self, name: str) -> None:
        if name in self.included:
            return
        self.included.add(name)
        source = Source(name, self.text_of(name, self.definitions))
        for other in source.includes:
            self.include(other)
        named = (tree.Struct, tree.Enumeration)
        types = ["bool", *tree.TEXTS]
        types += [each.name for each in self.definitions.values() if isinstance(each, named)]
        try:
            prelude = "".join(f"typedef int {each};" for each in types)
            nodes = CParser().parse(f"{prelude}\n{source.text()}").ext[len(types) :]
        except ParseError as error:
            raise SubsetError(str(error)) from error
        for node in nodes:
            for definition in FileReader(source, self.definitions).read(node):
                if self.definitions.setdefault(definition.name, definition) is not definition:
                    raise refuse(node, f"{definition.name} is defined twice")
