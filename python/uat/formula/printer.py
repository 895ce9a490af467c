"""Writing a formula in its plain spelling, which the parser reads back with the same meaning."""

from __future__ import annotations

from decimal import Context, Decimal, Inexact
from fractions import Fraction

from uat.formula.expr import Binary, Const, E, Expr, Pi, Pow, Unary, Var

_SUM, _PRODUCT, _SIGNED, _POWER, _ATOM = range(5)
_INFIX = {
    "add": (" + ", _SUM),
    "sub": (" - ", _SUM),
    "mul": ("*", _PRODUCT),
    "div": ("/", _PRODUCT),
}


def show(expr: Expr) -> str:
    """The formula as ASCII text, with only the brackets that it needs."""
    return _show(expr, _SUM)


def show_number(value: Fraction) -> str:
    """The exact value, as a decimal where it has one and as a quotient otherwise."""
    context = Context(prec=value.numerator.bit_length() + value.denominator.bit_length())
    decimal = context.divide(Decimal(value.numerator), Decimal(value.denominator))
    if context.flags[Inexact]:
        return str(value)
    return format(context.normalize(decimal), "f" if -5 < decimal.adjusted() < 9 else "e")


def _show(expr: Expr, needed: int) -> str:
    text, level = _spell(expr)
    return text if level >= needed else f"({text})"


def _spell(expr: Expr) -> tuple[str, int]:
    match expr:
        case Var():
            return "x", _ATOM
        case Pi():
            return "pi", _ATOM
        case E():
            return "e", _ATOM
        case Const(value):
            text = show_number(value)
            return text, _PRODUCT if "/" in text else _SIGNED if value < 0 else _ATOM
        case Pow(base, exponent):
            return f"{_show(base, _ATOM)}^{exponent}", _POWER
        case Unary("neg", arg):
            return f"-{_show(arg, _POWER)}", _SIGNED
        case Unary(op, arg):
            return f"{op}({show(arg)})", _ATOM
        case Binary(op, left, right):
            if op not in _INFIX:
                return f"{op}({show(left)}, {show(right)})", _ATOM
            symbol, level = _INFIX[op]
            return f"{_show(left, level)}{symbol}{_show(right, level + 1)}", level
