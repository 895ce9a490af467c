"""Write certificates as Lean definitions, with the theorems that make the kernel check them."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from uat.certificate.data import Cell, Certificate, Neuron, Problem, Refutation
from uat.certificate.enclose import EULER, Hint, Patch
from uat.formula.expr import Binary, Const, E, Expr, Pi, Pow, Unary, Var

_PER_LITERAL = 128
"""Unpacking a literal is quadratic in its length, so none holds more entries than this."""

OPTIONS = "set_option maxRecDepth 100000"
"""The kernel's loops are recursions, one level for each unit."""


def number(n: int) -> str:
    """An integer as an argument. Lean reads long ones in hexadecimal, as Python prints them."""
    digits = str(abs(n)) if abs(n) < 10**20 else hex(abs(n))
    return digits if n >= 0 else f"(-{digits})"


def expression(expr: Expr) -> str:
    """A formula as a term of `UAT.Certificate.Expr`."""
    match expr:
        case Var():
            return ".var"
        case Pi():
            return ".pi"
        case E():
            return expression(EULER)
        case Const(value) if value < 0:
            return expression(Unary("neg", Const(-value)))
        case Const(value) if value.denominator == 1:
            return f"(.nat {value})"
        case Const(value):
            return f"(.ratio {value.numerator} {value.denominator})"
        case Unary(op, arg):
            return f"(.unary .{op} {expression(arg)})"
        case Binary(op, left, right):
            return f"(.binary .{op} {expression(left)} {expression(right)})"
        case Pow(base, exponent):
            return f"(.pow {expression(base)} {exponent})"


def _tuple(value: object) -> str:
    """Nested tuples of integers, as anonymous constructors."""
    if isinstance(value, tuple):
        return f"⟨{', '.join(map(_tuple, value))}⟩"
    assert isinstance(value, int)
    return number(value)


def _rational(x: Fraction) -> str:
    return f"mkRat {number(x.numerator)} {number(x.denominator)}"


def _packed(decoder: str, values: Sequence[int], *, signed: bool, group: int = 1) -> list[str]:
    """Terms for consecutive stretches of a list, each with its entries in one literal."""
    terms = []
    for start in range(0, len(values), _PER_LITERAL * group):
        chunk = values[start : start + _PER_LITERAL * group]
        bits = max(map(abs, chunk)).bit_length()
        data = 0
        for value in reversed(chunk):
            data = (data << bits + signed) + value + (signed << bits)
        terms.append(f"{decoder} {number(1 << bits)} {len(chunk) // group} {number(data)}")
    return terms


def _units(units: Sequence[Neuron]) -> list[str]:
    return _packed("neurons", [n for unit in units for n in unit], signed=True, group=3)


def _joined(terms: Sequence[str]) -> str:
    return terms[0] if len(terms) == 1 else f"List.flatten [{', '.join(terms)}]" if terms else "[]"


def _hint(hint: Hint | None) -> str:
    if hint is None:
        return ".none"
    guess = _joined(_packed("Fast.integers", hint.guess, signed=True))
    return f"(.node ({guess}) {_hint(hint.left)} {_hint(hint.right)})"


def plan(patch: Patch) -> str:
    """The choices behind a patch, as a term of `UAT.Certificate.Plan`."""
    precision = patch.precision
    return f"⟨{_tuple((precision.one, precision.size, precision.terms))}, {_hint(patch.hint)}⟩"


def _problem(problem: Problem) -> str:
    interval = problem.interval
    fields = [
        *map(expression, (problem.target, interval.lo, interval.hi)),
        *map(plan, (interval.start, interval.stop)),
        _rational(problem.eps),
        *map(number, (problem.den, problem.bias)),
    ]
    return "⟨" + ",\n    ".join(fields) + "⟩"


def _cell(cell: Cell) -> str:
    points = (_packed("Fast.digits", p, signed=False) for p in (cell.convex, cell.concave))
    fields = [number(cell.right), plan(cell.patch), *map(_joined, (_units(cell.units), *points))]
    return "⟨" + ",\n    ".join(fields) + "⟩"


def _definition(doc: str, name: str, kind: str, value: str) -> str:
    return f"/-- {doc} -/\nnoncomputable def {name} : {kind} :=\n  {value}\n"


def _checked(doc: str, name: str, claim: str) -> str:
    return f"/-- {doc} -/\ntheorem {name} : {claim} := by decide +kernel\n"


def _state(i: int) -> str:
    return f"state{i}" if i else "setup.initial"


def declarations(certificate: Certificate, parts: range) -> str:
    """The setup and some consecutive parts, checked. After the last part comes the verdict."""
    c = certificate
    rest = map(_tuple, (c.grid, c.first, c.last, c.line, c.room, c.gap, c.min_width))
    setup = f"⟨{_problem(c.problem)},\n    {_rational(c.bound)}, {', '.join(rest)}⟩"
    blocks = [_definition("What the cells of the certificate share.", "setup", "Setup", setup)]
    for i in range(max(parts.start, 1), parts.stop + 1):
        state = _tuple(c.parts[i - 1][-1].after)
        blocks.append(_definition(f"The state after part {i}.", _state(i), "State", state))
    for i in parts:
        name = f"part{i + 1}"
        cells = "[" + ",\n  ".join(map(_cell, c.parts[i])) + "]"
        claim = f"setup.run {_state(i)} {name} = some {_state(i + 1)}"
        blocks.append(_definition(f"The cells of part {i + 1}.", name, "List Cell", cells))
        blocks.append(_checked(f"The checker passes part {i + 1}.", f"run_{name}", claim))
    if parts.stop == len(c.parts):
        claim = f"setup.accepts {_state(parts.stop)} = true"
        blocks.append(_checked("The checker accepts the last state.", "accepts", claim))
    return "\n".join(blocks)


def validity(certificate: Certificate) -> str:
    """What joins the declarations of all parts into one valid certificate."""
    names = [f"part{i + 1}" for i in range(len(certificate.parts))]
    parts = _definition("The certificate.", "parts", "List (List Cell)", f"[{', '.join(names)}]")
    steps = "".join(f"  .part run_{name} <|\n" for name in names)
    return (
        f"{parts}\n/-- The checker accepts the certificate. -/\n"
        f"theorem valid : setup.Valid parts :=\n{steps}  .done accepts\n"
    )


def refuting(refutation: Refutation) -> str:
    """A refutation, checked."""
    fields = [
        _problem(refutation.problem),
        f"[{', '.join(_units(refutation.units))}]",
        _rational(refutation.patch.left),
        plan(refutation.patch),
    ]
    value = "⟨" + ",\n    ".join(fields) + "⟩"
    return "\n".join(
        [
            _definition("The point at which the bound fails.", "refutation", "Refutation", value),
            _checked("The checker accepts the refutation.", "valid", "refutation.check = true"),
        ]
    )
