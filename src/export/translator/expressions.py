"""Checks expressions against the subset, and works out their types."""

import json
import operator
import re
from dataclasses import dataclass, field
from typing import Any

from pycparser import c_ast

from . import tree
from .source import refuse
from .tree import ARRAY, INTEGERS, NUMBERS, REALS, TEXTS, Expression, Literal, Local

# What every language provides: the type of the result, then those of the parameters.
LIBRARY = {
    **{name + "f": ("float", "float") for name in ("sqrt", "fabs", "floor")},
    **{name: ("double", "double") for name in ("sqrt", "fabs", "floor")},
    "floor_to_int": ("int", "double"),
    "is_interpreted": ("bool",),  # Whether an operation costs more than a misjudged branch.
    "modulo": ("int", "int", "int"),
    "has_bit": ("bool", "int", "int"),
    "same_text": ("bool", "Text", "Text"),
}
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


@dataclass
class Scope:
    definitions: tree.Definitions
    locals: dict[str, Local] = field(default_factory=dict)

    def inner(self) -> "Scope":
        return Scope(self.definitions, dict(self.locals))


def read_type(node: Any, scope: Scope) -> str:
    """A pointer to a record is that record, and any other pointer is an array."""
    if isinstance(node, (c_ast.PtrDecl, c_ast.ArrayDecl)) and isinstance(node.type, c_ast.TypeDecl):
        item = read_type(node.type, scope)
        return item if tree.is_record(item, scope.definitions) else item + ARRAY
    if isinstance(node, c_ast.TypeDecl) and isinstance(node.type, c_ast.IdentifierType):
        name = " ".join(node.type.names)
        definition = scope.definitions.get(name)
        if name in (*NUMBERS, *TEXTS, "bool", "void") or isinstance(definition, tree.Struct):
            return name
        if isinstance(definition, tree.Enumeration):
            return "int"
        node = node.type
    raise refuse(node, "a type must be a number, a bool, a struct, or a pointer to one")


def cast(wanted: str, value: Expression) -> Expression:
    if value.type == wanted:
        return value
    if isinstance(value, Literal) and not value.name:
        return Literal(wanted, tree.converted(value.value, wanted))
    return tree.Cast(wanted, value)


def read_as(wanted: str, node: Any, scope: Scope) -> Expression:
    """Every conversion is spelled out, since the languages differ in those that they imply."""
    if isinstance(node, c_ast.InitList):
        return read_build(wanted, node, scope)
    value = read_expression(node, scope)
    if value.type == wanted or {value.type, wanted} == set(TEXTS):
        return value
    if value.type not in NUMBERS or wanted not in NUMBERS:
        raise refuse(node, f"{value.type} is given where {wanted} is needed")
    return cast(wanted, value)


def read_number(node: Any, scope: Scope) -> Expression:
    value = read_expression(node, scope)
    if value.type not in NUMBERS:
        raise refuse(node, f"{value.type} is given where a number is needed")
    return value


def widened(left: Expression, right: Expression) -> list[Expression]:
    wider = max(left.type, right.type, key=NUMBERS.index)
    return [cast(wider, left), cast(wider, right)]


def read_literal(node: Any) -> Expression:
    if node.type == "string":
        return Literal("Text", json.loads(node.value))
    if re.fullmatch(r"0|[1-9]\d*", node.value):
        return Literal("int", int(node.value))
    if re.fullmatch(r"\d+(\.\d+)?(e[-+]?\d+)?f?", node.value) and node.type in REALS:
        return Literal(node.type, float(node.value.removesuffix("f")))
    raise refuse(node, f"{node.value} is not a plain decimal number")


def read_constant(wanted: str, node: Any, scope: Scope) -> Literal:
    def value_of(part: Expression) -> Any:
        match part:
            case Literal():
                return part.value
            case tree.Cast():
                return tree.converted(value_of(part.operand), part.type)
            case tree.Unary(operator="-"):
                return -value_of(part.operand)
            case tree.Binary() if part.operator in ARITHMETIC:
                value = ARITHMETIC[part.operator](value_of(part.left), value_of(part.right))
                return tree.converted(value, part.type)
        raise refuse(node, "a constant is made of numbers and other constants")

    return Literal(wanted, value_of(read_as(wanted, node, scope)))


def read_name(node: Any, scope: Scope) -> Expression:
    definition = scope.definitions.get(node.name)
    if node.name in scope.locals:
        return scope.locals[node.name]
    if node.name in ("true", "false"):
        return Literal("bool", node.name == "true")
    if isinstance(definition, tree.Constant):
        return Literal(definition.value.type, definition.value.value, node.name)
    raise refuse(node, f"{node.name} is not a local or a constant")


def read_member(node: Any, scope: Scope) -> Expression:
    owner = read_expression(node.name, scope)
    struct = scope.definitions.get(owner.type)
    for member in struct.fields if isinstance(struct, tree.Struct) else ():
        if member.name == node.field.name:
            return tree.Member(member.type, owner, member.name)
    raise refuse(node, f"{owner.type} has no member {node.field.name}")


def read_array(node: Any, scope: Scope) -> Expression:
    array = read_expression(node, scope)
    if not array.type.endswith(ARRAY):
        raise refuse(node, f"{array.type} is given where an array is needed")
    return array


def read_binary(node: Any, scope: Scope) -> Expression:
    if node.op in ("&&", "||"):
        operands = (read_as("bool", side, scope) for side in (node.left, node.right))
        return tree.Binary("bool", node.op, *operands)
    left, right = read_expression(node.left, scope), read_expression(node.right, scope)
    if node.op in ("==", "!=") and left.type == right.type == "bool":
        return tree.Binary("bool", node.op, left, right)
    if left.type not in NUMBERS or right.type not in NUMBERS:
        raise refuse(node, f"{node.op} is given {left.type} and {right.type}, and needs numbers")
    left, right = widened(left, right)
    if node.op in COMPARISONS:
        return tree.Binary("bool", node.op, left, right)
    if node.op in ARITHMETIC or (node.op == "%" and left.type in INTEGERS):
        return tree.Binary(left.type, node.op, left, right)
    raise refuse(node, f"{node.op} on {left.type} is not the same in every language")


def read_conditional(node: Any, scope: Scope) -> Expression:
    then, otherwise = read_expression(node.iftrue, scope), read_expression(node.iffalse, scope)
    if {then.type, otherwise.type} <= set(NUMBERS):
        then, otherwise = widened(then, otherwise)
    return tree.Conditional(then.type, read_as("bool", node.cond, scope), then, otherwise)


def read_call(node: Any, scope: Scope) -> Expression:
    name = str(getattr(node.name, "name", None))
    given = node.args.exprs if node.args else []
    if name == "CAPACITY" and len(given) == 1:
        return tree.Call("int", name, [read_array(given[0], scope)])
    function = scope.definitions.get(name)
    types: tuple[str, ...] = LIBRARY.get(name, ())
    if isinstance(function, tree.Function):
        types = (function.result, *(parameter.type for parameter in function.parameters))
    if len(types) != len(given) + 1:
        raise refuse(node, f"a law calls only {', '.join(LIBRARY)} and the laws above it")
    return tree.Call(types[0], name, [read_as(*each, scope) for each in zip(types[1:], given)])


def read_build(name: str, values: Any, scope: Scope) -> Expression:
    """Members that are left out are zeros, as in C."""
    struct, built = scope.definitions.get(name), tree.zero(name, scope.definitions)
    if not isinstance(struct, tree.Struct) or struct.is_record or not isinstance(built, tree.Build):
        raise refuse(values, "only a struct of numbers can be built")
    if len(values.exprs) == 1 and getattr(values.exprs[0], "value", None) == "0":
        return built
    for member, value in zip(struct.fields, values.exprs):
        if isinstance(value, c_ast.NamedInitializer):
            member = next(each for each in struct.fields if each.name == value.name[0].name)
            value = value.expr
        built.fields[member.name] = read_as(member.type, value, scope)
    return built


def read_cast(node: Any, scope: Scope) -> Expression:
    wanted = read_type(node.to_type.type, scope)
    if wanted not in NUMBERS:
        raise refuse(node, "only numbers can be cast")
    return cast(wanted, read_number(node.expr, scope))


def read_expression(node: Any, scope: Scope) -> Expression:
    match node:
        case c_ast.Constant():
            return read_literal(node)
        case c_ast.ID():
            return read_name(node, scope)
        case c_ast.StructRef():
            return read_member(node, scope)
        case c_ast.ArrayRef():
            array = read_array(node.name, scope)
            index = read_as("int", node.subscript, scope)
            return tree.Element(tree.item_type(array.type), array, index)
        case c_ast.UnaryOp(op="&"):
            record = read_expression(node.expr, scope)
            if tree.is_record(record.type, scope.definitions):
                return record
        case c_ast.UnaryOp(op="!"):
            return tree.Unary("bool", "!", read_as("bool", node.expr, scope))
        case c_ast.UnaryOp(op="-"):
            operand = read_number(node.expr, scope)
            return tree.Unary(operand.type, "-", operand)
        case c_ast.BinaryOp():
            return read_binary(node, scope)
        case c_ast.TernaryOp():
            return read_conditional(node, scope)
        case c_ast.Cast():
            return read_cast(node, scope)
        case c_ast.FuncCall():
            return read_call(node, scope)
        case c_ast.CompoundLiteral():
            return read_build(read_type(node.type.type, scope), node.init, scope)
    raise refuse(node, f"{getattr(node, 'op', type(node).__name__)} is not an expression of laws")
