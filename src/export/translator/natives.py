"""Laws that a language has built in. Each becomes a few operations, or fewer if it is given
constants. A call that is left is for the language to spell."""

from typing import Any, Callable

from . import tree
from .builder import VECTOR, Builder, is_constant
from .flow import Atom, Constant

NO_LIMIT = 1e18

Native = Callable[..., Atom]  # Takes the builder, the type of the result, and the arguments.


def builtin(name: str) -> Native:
    def call(code: Builder, result: str, *atoms: Atom) -> Atom:
        code.hint = name
        return code.value(result, name, atoms, lambda *each: tree.Call(result, name, list(each)))

    return call


def keeping_zero(name: str) -> Native:
    def call(code: Builder, result: str, *atoms: Atom) -> Atom:
        if any(is_constant(atom, 0) for atom in atoms):
            return Constant(result, 0.0)
        return builtin(name)(code, result, *atoms)

    return call


def bound(name: str, choose: Callable[..., Any], neutral: float | None = None) -> Native:
    def call(code: Builder, result: str, a: Atom, b: Atom) -> Atom:
        constants = [atom.value for atom in (a, b) if isinstance(atom, Constant)]
        if len(constants) == 2:
            return Constant(result, choose(constants))
        if neutral and (is_constant(a, neutral) or is_constant(b, neutral)):
            return b if is_constant(a, neutral) else a
        return builtin(name)(code, result, a, b)

    return call


def most_without_branch(code: Builder, result: str, a: Atom, b: Atom) -> Atom:
    """Whether a number is positive is often hard for a processor to guess. This is as exact."""
    if isinstance(a, Constant) or not is_constant(b, 0):
        return SCALAR["most"](code, result, a, b)
    twice = code.binary(result, "+", a, builtin("abs")(code, result, a))
    return code.binary(result, "*", twice, Constant(result, 0.5))


def operator(symbol: str) -> Native:
    def call(code: Builder, result: str, a: Atom, b: Atom) -> Atom:
        return code.binary(result, symbol, a, b)

    return call


def vector(code: Builder, result: str, x: Atom, y: Atom) -> Atom:
    if is_constant(x, 0) and is_constant(y, 0):
        return Constant(VECTOR, 0.0)
    for whole, parts in code.axes.items():
        if parts == {"x": x, "y": y} and code.is_in_scope(whole):
            return whole
    whole = builtin("vector")(code, VECTOR, x, y)
    code.axes[whole] = {"x": x, "y": y}
    return whole


def axis(code: Builder, result: str, whole: Atom, name: str) -> Atom:
    if isinstance(whole, Constant):
        return Constant(result, 0.0)
    known = code.axes.setdefault(whole, {})
    if name not in known or not code.is_in_scope(known[name]):
        code.hint = f"{whole.name}_{name}"
        known[name] = code.value(result, name, [whole], lambda e: tree.Member(result, e, name))
    return known[name]


def dot(code: Builder, result: str, a: Atom, b: Atom) -> Atom:
    if a == b:
        return keeping_zero("length_squared")(code, result, a)
    return keeping_zero("dot")(code, result, a, b)


def limit(code: Builder, result: str, a: Atom, size: Atom) -> Atom:
    return a if is_constant(size, NO_LIMIT) else keeping_zero("limit_length")(code, result, a, size)


def limit_by_parts(code: Builder, x: Atom, y: Atom, size: Atom) -> list[Atom]:
    """Without the root and the division, where the vector is short enough."""
    if is_constant(size, NO_LIMIT):
        return [x, y]
    real = x.type
    squared = code.binary(real, "+", code.binary(real, "*", x, x), code.binary(real, "*", y, y))
    (factor,) = code.branch(
        code.binary("bool", ">", squared, code.binary(real, "*", size, size)),
        lambda: [code.binary(real, "/", size, builtin("sqrt")(code, real, squared))],
        lambda: [Constant(real, 1.0)],
    )
    return [code.binary(real, "*", part, factor) for part in (x, y)]


def resize(code: Builder, result: str, a: Atom, size: Atom) -> Atom:
    return code.binary(result, "*", keeping_zero("normalized")(code, result, a), size)


def sideways(code: Builder, result: str, a: Atom, side: Atom) -> Atom:
    turned = keeping_zero("orthogonal")(code, result, a)
    return code.binary(result, "*", turned, code.unary("-", side))


def along(code: Builder, result: str, start: Atom, direction: Atom, amount: Atom) -> Atom:
    return code.binary(result, "+", start, code.binary(result, "*", direction, amount))


def named(*names: str, native: Native) -> dict[str, Native]:
    return dict.fromkeys(names, native)


SCALAR: dict[str, Native] = {
    **named("least", "lesser", native=bound("min", min, NO_LIMIT)),
    **named("most", "greater", native=bound("max", max)),
    **named("sqrt", "sqrtf", native=keeping_zero("sqrt")),
    **named("fabs", "fabsf", native=keeping_zero("abs")),
    **named("floor", "floorf", native=keeping_zero("floor")),
    **{name: builtin(name) for name in ("floor_to_int", "modulo", "has_bit", "same_text")},
    "joined": builtin("joined"),
}

INTERPRETED: dict[str, Native] = {"is_interpreted": lambda *_: Constant("bool", True)}

COMPILED: dict[str, Native] = {
    "is_interpreted": lambda *_: Constant("bool", False),
    "most": most_without_branch,
}

VECTORS: dict[str, Native] = {
    **named("add", "point_add", "place_at", native=operator("+")),
    **named("sub", "point_sub", "offset_to", native=operator("-")),
    **named("scale", "point_scale", native=operator("*")),
    **named("dot", "point_dot", native=dot),
    **named("cross", "point_cross", native=keeping_zero("cross")),
    **named("length", "point_length", native=keeping_zero("length")),
    **named("unit", "point_unit", native=keeping_zero("normalized")),
    "vec2": vector,
    "point_along": along,
    "point_equal": operator("=="),
    "limit": limit,
    "resize": resize,
    "sideways": sideways,
    "mix": builtin("lerp"),
    "saturate": builtin("saturate"),
}
