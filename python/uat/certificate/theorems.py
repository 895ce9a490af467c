"""Write a Lean file that states a certificate's result in Mathlib's terms, and proves it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from uat.certificate import source
from uat.certificate.data import Certificate, Neuron, Problem, Refutation
from uat.formula.expr import Binary, Const, E, Expr, Pi, Pow, Unary, Var, children

MAX_LISTED = 500
"""The weights of a wider network stay packed in the certificate, as Lean is slow to read them."""

_MAX_BARE_POWERS = 20
"""Lean takes quadratic time to find the types of exponents, so beyond this many they are given."""

_INFIX = {"add": ("+", 65), "sub": ("-", 65), "mul": ("*", 70), "div": ("/", 70)}
_APPLICATION, _ATOM = 90, 100

_FILE = """\
module

public import UAT.Certificate.Soundness

/-!
# {title}

Written by `uat`. The network is `net`, and the results are at the end. In between is the
certificate, which Lean's kernel checks.
-/

@[expose] public section

{options}
set_option linter.style.longLine false

namespace UAT.Certified.{name}

open UAT.Certificate

{body}
end UAT.Certified.{name}
"""

_NET = """\
/-- The output bias, and `⟨a, w, b⟩` for each hidden unit `a * max 0 (w * x + b)`. These are the
exact weights, with the units in the order in which the checker meets them. -/
{modifier}def weights : ScalarNet ℚ :={value}

/-- The function that the network computes. -/
noncomputable def net (x : ℝ) : ℝ := weights.toReal.eval relu x
"""

_SAME = """\
/-- The certificate is about the weights above. -/
theorem network_eq : {network} = weights := {proof}
"""

_BOUNDS = """\
/-- The network has {width} hidden units. -/
theorem width_eq : weights.width = {width} := by decide +kernel

/-- The network is within the bound of the target, on the whole interval. -/
theorem error_le : ∀ x ∈ {interval}, |{target} - net x| ≤ {eps} :=
  valid.error_le network_eq reads
"""

_SHARPER = """
/-- The network meets a sharper bound, which leaves room for rounding when it is run. -/
theorem error_le_sharper :
    ∀ x ∈ {interval}, |{target} - net x| ≤ {bound} :=
  valid.error_le_bound network_eq reads ({stored})
"""

_DEFINED = """
/-- The target is defined on the interval, so the bound relies on no value such as `1 / 0`. -/
theorem defined : ∀ x ∈ {interval}, {conditions} :=
  valid.defined reads
"""

_WIDTH = """
/-- Every ReLU network with one hidden layer that meets the bound has at least {least} units. -/
theorem le_width {{m : ℕ}} (c : ℝ) (a w b : Fin m → ℝ)
    (h : ∀ x ∈ {interval},
      |{target} - (c + ∑ j, a j * max 0 (w j * x + b j))| ≤ {eps}) : {least} ≤ m :=
  valid.le_width reads c a w b h
"""

_READS = """\
/-- The certificate is about the target, the interval and the bound that are stated below. -/
theorem reads : {subject}.Reads (fun {x} ↦ {target}) {lo} {hi} {bound} :=
  ⟨fun _ ↦ rfl, rfl, rfl, {stored}⟩
"""

_FAILS = """\
/-- The error exceeds the bound at a point of the interval. -/
theorem lt_error : ∃ x ∈ {interval}, x = {point} ∧ {eps} < |{target} - net x| :=
  refutation.lt_error valid network_eq reads ({stored})
"""


def real(expr: Expr, level: int = 0) -> str:
    """A formula in Mathlib's notation, in brackets if it binds less tightly than `level`."""
    match expr:
        case Var():
            text, own = "x", _ATOM
        case Pi():
            text, own = "Real.pi", _ATOM
        case E():
            text, own = "Real.exp 1", _APPLICATION
        case Const(value) if value < 0:
            return real(Unary("neg", Const(-value)), level)
        case Const(value) if value.denominator == 1:
            text, own = str(value), _ATOM
        case Const(value):
            text, own = f"{value.numerator} / {value.denominator}", 70
        case Unary("neg", arg):
            text, own = f"-{real(arg, 75)}", 70
        case Unary("abs", arg):
            inner = real(arg)
            text, own = f"|({inner})|" if inner[0] in "|-" or inner[-1] == "|" else f"|{inner}|", 95
        case Unary(op, arg):
            text, own = f"Real.{op} {real(arg, _ATOM)}", _APPLICATION
        case Binary("min" | "max" as op, left, right):
            text, own = f"{op} {real(left, _ATOM)} {real(right, _ATOM)}", _APPLICATION
        case Binary(op, left, right):
            sign, own = _INFIX[op]
            text = f"{real(left, own)} {sign} {real(right, own + 1)}"
        case Pow(base, exponent):
            text, own = f"{real(base, 76)} ^ {exponent}", 75
    return text if own >= level else f"({text})"


def _conditions(expr: Expr) -> Iterator[str]:
    """What it takes for a formula to be defined, in the order of `Expr.Defined`."""
    for child in children(expr):
        yield from _conditions(child)
    match expr:
        case Unary("sqrt", arg):
            yield f"(0 : ℝ) ≤ {real(arg)}"
        case Unary("log", arg):
            yield f"(0 : ℝ) < {real(arg)}"
        case Binary("div", _, divisor):
            yield f"{real(divisor)} ≠ (0 : ℝ)"


def _stored(x: Fraction) -> str:
    """The proof that the checker's form of a fraction is the readable one."""
    return f"cast_eq {source.number(x.numerator)} {x.denominator} (by decide +kernel) (by norm_num)"


def _weight(numerator: int, den: int) -> str:
    """A plain fraction, as `n / 2 ^ k` would put far too many powers in one term."""
    return str(Fraction(numerator, den)).replace("/", " / ")


def _network(problem: Problem, units: Sequence[Neuron], network: str, data: str) -> str:
    """The definition of `net` and the certificate `data`, in the order that Lean needs."""
    if len(units) > MAX_LISTED:
        net = _NET.format(modifier="noncomputable ", value=f" {network}")
        return "\n".join([data, net, _SAME.format(network=network, proof="rfl")])
    rows = (f"\n    ⟨{', '.join(_weight(n, problem.den) for n in unit)}⟩" for unit in units)
    value = f"\n  ⟨{_weight(problem.bias, problem.den)}, [{','.join(rows)}]⟩"
    same = _SAME.format(network=network, proof="by decide +kernel")
    return "\n".join([_NET.format(modifier="noncomputable ", value=value), data, same])


def lean_file(evidence: Certificate | Refutation, name: str) -> str:
    """A file for the library, with its declarations in the namespace `UAT.Certified.<name>`."""
    problem = evidence.problem
    lo, hi = (real(end, _ATOM) for end in (problem.interval.lo, problem.interval.hi))
    target = real(problem.target, 65)
    words = {
        "target": f"({target})" if target.startswith("|") else target,
        "interval": f"Set.Icc ({real(problem.interval.lo)} : ℝ) {hi}",
        "eps": real(Const(problem.eps)),
    }
    subject = "refutation" if isinstance(evidence, Refutation) else "setup"
    reads = _READS.format(
        subject=subject,
        stored=_stored(problem.eps),
        x="x" if _mentions_x(problem.target) else "_",
        lo=lo,
        hi=hi,
        bound=real(Const(problem.eps), _ATOM),
        **words,
    )
    if isinstance(evidence, Refutation):
        title, network, data = "A refuted bound", "refutation.network", source.refuting(evidence)
        point = evidence.patch.left
        results = _FAILS.format(point=real(Const(point)), stored=_stored(point), **words)
    else:
        title, network = "A certified network", "setup.network parts"
        parts = range(len(evidence.parts))
        data = f"{source.declarations(evidence, parts)}\n{source.validity(evidence)}"
        results = _BOUNDS.format(width=len(evidence.units), **words)
        if (sharper := evidence.bound) < problem.eps:
            results += _SHARPER.format(bound=real(Const(sharper)), stored=_stored(sharper), **words)
        if conditions := " ∧ ".join(_conditions(problem.target)):
            results += _DEFINED.format(conditions=conditions, **words)
        if evidence.min_width:
            results += _WIDTH.format(least=evidence.min_width, **words)
    body = "\n".join([_network(problem, evidence.units, network, data), reads, results])
    if reads.count("^") > _MAX_BARE_POWERS:
        body = re.sub(r"\^ (\d+)", r"^ (\1 : ℕ)", body)
    return _FILE.format(title=title, options=source.OPTIONS, name=_identifier(name), body=body)


def _mentions_x(expr: Expr) -> bool:
    return isinstance(expr, Var) or any(map(_mentions_x, children(expr)))


def _identifier(name: str) -> str:
    """A name in camel case. After `UAT.Certified.`, even a keyword is a valid component."""
    camel = "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", name))
    return camel if camel[:1].isalpha() else f"Network{camel}"
