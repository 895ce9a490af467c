"""Reading formulas as people type them. Text with two plausible readings is refused."""

from __future__ import annotations

import operator
from fractions import Fraction
from functools import partial, reduce
from typing import cast

from uat.errors import InputError
from uat.formula.expr import (
    Binary,
    BinaryOp,
    Const,
    E,
    Expr,
    Pi,
    Pow,
    Unary,
    UnaryOp,
    Var,
    children,
    is_constant,
)
from uat.formula.tokens import MAX_LENGTH, Token, tokenize

MAX_NODES = 1000
MAX_DEPTH = 100
MAX_POWER = 1000
MAX_DECIMAL_EXPONENT = 300

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_NAMES: dict[str, Expr] = {"x": Var(), "pi": Pi(), "e": E()}
_ARITHMETIC = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}
_TOO_DEEP = f"it is nested more deeply than the limit of {MAX_DEPTH} operations or brackets"


def parse(text: str, what: str = "the formula") -> Expr:
    """Read a formula in `x`, or raise `InputError` with the cause, calling the text `what`."""
    try:
        return _Parser(tokenize(text)).whole()
    except InputError as error:
        excerpt = text if len(text) <= 60 else text[:57] + "..."
        raise InputError(f"cannot read {what} {excerpt!r}: {error}") from None


def rational_value(expr: Expr) -> Fraction | None:
    """The exact value of a formula made of numbers and arithmetic alone, if it has one."""
    values = [value for value in map(rational_value, children(expr)) if value is not None]
    match expr, values:
        case Const(value), _:
            return value
        case Unary("neg", _), [value]:
            return -value
        case Pow(_, exponent), [base]:
            return base**exponent
        case Binary("div", _, _), [left, right] if right:
            return left / right
        case Binary(op, _, _), [left, right] if op in _ARITHMETIC:
            return Fraction(_ARITHMETIC[op](left, right))
    return None


def check_limits(expr: Expr) -> Expr:
    """Return `expr`, unless it is past a limit on size, depth or powers."""
    pending = [(expr, 0, 1)]
    for count, (node, depth, power) in enumerate(pending):
        if isinstance(node, Pow):
            power *= max(node.exponent, 1)
        if count >= MAX_NODES:
            raise InputError(f"it has more than the limit of {MAX_NODES} numbers and operations")
        if depth > MAX_DEPTH:
            raise InputError(f"{_TOO_DEEP} (each term of a sum or product counts as one)")
        if power > MAX_POWER:
            raise InputError(f"it has a power above the limit of {MAX_POWER}")
        pending.extend((child, depth + 1, power) for child in children(node))
    return expr


def _number(text: str) -> Const:
    exponent = text.partition("e")[2]
    if not exponent or abs(int(exponent)) <= MAX_LENGTH:
        value, limit = Fraction(text.replace("_", "")), 10**MAX_DECIMAL_EXPONENT
        if value == 0 or Fraction(1, limit) <= value <= limit:
            return Const(value)
    bound = MAX_DECIMAL_EXPONENT
    raise InputError(f"the number {text[:30]} is outside the limits of 1e-{bound} to 1e{bound}")


def _power(base: Expr, exponent: Expr) -> Expr:
    """`base^exponent` in terms of natural powers, `sqrt` and `exp`, where that is exact."""
    value = rational_value(check_limits(exponent))
    if base == E():
        return Unary("exp", exponent)
    if value is not None and value.denominator in (1, 2, 4, 8, 16):
        for _ in range(value.denominator.bit_length() - 1):
            base = Unary("sqrt", base)
        power = base if abs(value.numerator) == 1 else Pow(base, abs(value.numerator))
        return power if value >= 0 else Binary("div", Const(Fraction(1)), power)
    if is_constant(check_limits(base)):
        return Unary("exp", Binary("mul", exponent, Unary("log", base)))
    raise InputError(
        "a power of an expression in x needs an integer exponent (or halves or quarters); "
        "for a positive base u, write u^v as exp(v*log(u))"
    )


def _ambiguous(example: str, first: str, second: str) -> InputError:
    return InputError(f"a form like {example} is ambiguous; write {first} or {second}")


class _Parser:
    """Recursive descent, with one method for each level of precedence."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.position = 0
        self.depth = 0
        self.closers = [""]

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    def take(self, *texts: str) -> str:
        """Consume and return the next token's text if it is one of `texts`."""
        text = self.next.text
        if text not in texts:
            return ""
        self.position += 1
        return text

    def unexpected(self, expected: str) -> InputError:
        if self.next.text == ",":
            return InputError("unexpected ','; write decimals with a point and no separators")
        found = "the end" if self.next.kind == "end" else repr(self.next.text)
        place = f" after {self.tokens[self.position - 1].text!r}" if self.position else ""
        return InputError(f"expected {expected}{place}, found {found}")

    def whole(self) -> Expr:
        if self.next.kind == "end":
            raise InputError("it is empty")
        expr = self.sum()
        if self.next.text:
            raise self.unexpected("an operator")
        return check_limits(expr)

    def sum(self) -> Expr:
        expr = self.product()
        while sign := self.take("+", "-"):
            expr = Binary("add" if sign == "+" else "sub", expr, self.product())
        return expr

    def product(self) -> Expr:
        expr = self.factor()
        while (symbol := self.take("*", "/")) or self.factor_follows():
            expr = Binary("div" if symbol == "/" else "mul", expr, self.factor())
            if symbol == "/" and self.factor_follows():
                raise _ambiguous("1/2x", "1/(2x)", "(1/2)x")
        return expr

    def factor_follows(self) -> bool:
        """Whether the next token starts a factor, with no sign of multiplication."""
        if self.next.kind == "number":
            raise self.unexpected("an operator")
        if self.next.text == "|" and self.closers[-1] == "|":
            after = self.tokens[self.position + 1 :]
            bars = sum(token.text == "|" for token in after)
            starts = after[0].kind not in ("symbol", "end") or after[0].text in _CLOSERS
            if starts and bars > self.closers.count("|"):
                raise InputError("these bars can be paired in two ways; write abs(...)")
            return False
        return self.next.kind in ("name", "function") or self.next.text in (*_CLOSERS, "|")

    def factor(self) -> Expr:
        self.depth += 1
        if self.depth > MAX_DEPTH + 1:
            raise InputError(_TOO_DEEP)
        if sign := self.take("+", "-"):
            expr = self.factor() if sign == "+" else Unary("neg", self.factor())
        else:
            expr = self.atom()
            if self.take("^"):
                expr = _power(expr, self.exponent(expr))
        self.depth -= 1
        return expr

    def exponent(self, base: Expr) -> Expr:
        if self.next.text in _CLOSERS:
            return self.factor()
        exponent = check_limits(self.factor())
        if rational_value(exponent) in (1, -1) and self.next.text == "/":
            raise _ambiguous("x^1/2", "x^(1/2)", "x/2")
        joined = base == E() or not self.next.spaced
        continues = joined and self.next.kind != "function" and self.factor_follows()
        if continues and is_constant(exponent) and is_constant(check_limits(base)):
            raise _ambiguous("e^2x", "e^(2x)", "e^2*x")
        return exponent

    def atom(self) -> Expr:
        token = self.next
        if token.text in _CLOSERS:
            return self.bracketed(1)[0]
        if token.text == "|":
            return Unary("abs", self.bracketed(1)[0])
        if token.kind in ("symbol", "end"):
            raise self.unexpected("a number, a name or '('")
        self.position += 1
        if token.kind == "function":
            return self.call(token.text)
        return _number(token.text) if token.kind == "number" else _NAMES[token.text]

    def bracketed(self, most: int = MAX_NODES) -> list[Expr]:
        """Up to `most` expressions between a pair of brackets, separated by commas."""
        closer = _CLOSERS.get(self.take(*_CLOSERS, "|"), "|")
        self.closers.append(closer)
        items = [self.sum()]
        while len(items) < most and self.take(","):
            items.append(self.sum())
        if not self.take(closer):
            raise self.unexpected(repr(closer))
        self.closers.pop()
        return items

    def call(self, name: str) -> Expr:
        if name in ("min", "max", "pow", "frac"):
            return self.call_with_several(name)
        exponent = self.function_power(name)
        if self.next.text in _CLOSERS:
            argument, *others = self.bracketed()
            if others:
                advice = "write log(x)/log(b) for base b" if name == "log" else "decimals use '.'"
                raise InputError(f"{name} takes one argument; {advice}")
        else:
            argument = self.bare_argument(name)
        value = Unary(cast(UnaryOp, name), argument)
        return value if exponent is None else Pow(value, exponent)

    def call_with_several(self, name: str) -> Expr:
        arguments = self.bracketed() if self.next.text in _CLOSERS else []
        if name == "frac" and len(arguments) == 1 and self.next.text == "{":
            return Binary("div", arguments[0], self.bracketed(1)[0])
        if name == "pow" and len(arguments) == 2:
            return _power(*arguments)
        if name in ("min", "max") and len(arguments) >= 2:
            return reduce(partial(Binary, cast(BinaryOp, name)), arguments)
        example = r"\frac{x}{2}" if name == "frac" else f"{name}(x, 2)"
        raise InputError(f"{name} needs two arguments, as in {example}")

    def function_power(self, name: str) -> int | None:
        """The exponent in `sin^2 x`."""
        if not self.take("^"):
            return None
        is_plain = self.next.kind == "number" or self.next.text in _CLOSERS
        value = rational_value(check_limits(self.atom())) if is_plain else None
        if value is None or value.denominator != 1 or value < 1:
            raise InputError(
                f"a power straight after {name} must be a positive integer, as in {name}^2(x); "
                f"otherwise write {name}(x)^n (inverse functions are not supported)"
            )
        return value.numerator

    def bare_argument(self, name: str) -> Expr:
        """The argument in `sin 2x`: a run of factors up to the next function or operator."""
        argument = self.factor()
        while name not in ("sqrt", "abs") and self.next.kind == "name":
            if name == "log" and isinstance(argument, Const) and self.next.spaced:
                raise _ambiguous("log 2 x", "log(2x)", "log(x)/log(2)")
            argument = Binary("mul", argument, self.factor())
        if self.next.text in ("*", "/"):
            unclear = self.tokens[self.position + 1].kind != "function"
        else:
            unclear = self.next.kind != "function" and self.factor_follows()
        if unclear or (name == "sqrt" and isinstance(argument, Pow)):
            raise InputError(f"it is unclear where the argument of {name} ends; write {name}(...)")
        return argument
