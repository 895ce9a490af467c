"""Asking Lean to evaluate the core's definitions, many requests to one process."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path

from uat.errors import UATError
from uat.lean import Core

PROGRAM = Path(__file__).with_name("Runner.lean")

Answer = list[list[Fraction]]
"""Rows of numbers. `Runner.lean` says which rows each request gives."""


class RunnerError(UATError):
    """The runner does not compile against the core package, or it refused a request."""


def request(name: str, *rows: Iterable[Fraction | float]) -> str:
    """One line for the runner. A float stands for its exact value."""
    return "|".join(
        [name, *(" ".join("{}/{}".format(*q.as_integer_ratio()) for q in row) for row in rows)]
    )


def ask(core: Core, requests: Sequence[str]) -> list[Answer]:
    """The answers to all the requests, from one Lean process."""
    process = core.run(PROGRAM, main=True, stdin="".join(f"{r}\n" for r in requests), timeout=600)
    lines = process.stdout.splitlines()
    panicked = re.search("^(PANIC|Error)", process.stderr, re.MULTILINE)  # Lean goes on with a zero
    if process.returncode or panicked or len(lines) != len(requests):
        output = [*process.stderr.splitlines(), *lines]
        cause = next(
            (line for line in output if "error" in line.lower()), output[0] if output else ""
        )
        raise RunnerError(f"Lean could not evaluate the definitions: {cause[:300]}")
    return [[[_rational(q) for q in row.split()] for row in line.split("|")] for line in lines]


def _rational(text: str) -> Fraction:
    numerator, _, denominator = text.partition("/")
    return Fraction(int(numerator), int(denominator))
