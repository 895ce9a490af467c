"""What a cross-check is, and how many of them share one Lean process.

An instance is a function of a seeded random generator and a case. One that needs Lean is a
generator: it yields its requests once, and is resumed with the answers.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import Any, Literal, TypeVar
from zlib import crc32

import numpy as np

from uat.crosscheck.runner import Answer, RunnerError, ask
from uat.errors import UATError
from uat.lean import Core
from uat.progress import Progress

Kind = Literal["exact", "sampled"]
Figure = float | Fraction | None
_T = TypeVar("_T")
Asking = Generator[list[str], list[Answer], _T]
Script = Asking[Figure]
Instance = Callable[[np.random.Generator, Any], Script | Figure]


@dataclass(frozen=True)
class Result:
    """The outcome of one cross-check.

    An `exact` check compares rationals, with no rounding. A `sampled` one rests on floating point.
    Neither is a proof.
    """

    name: str
    theorem: str
    kind: Kind
    ok: bool
    instances: int
    detail: str


@dataclass(frozen=True, eq=False)
class Check:
    """Instances of one theorem."""

    name: str
    bound_to: tuple[str, ...]
    """The theorem, then any other declarations that the instances run or rely on."""
    kind: Kind
    cases: Sequence[Any]
    summary: str
    """What a pass shows. `{low}` and `{high}` are the extremes of what the instances return."""
    instance: Instance

    def rng(self, position: int) -> np.random.Generator:
        """The seeded generator of one instance."""
        return np.random.default_rng([crc32(self.name.encode()), position])

    def passed(self, figures: Sequence[float]) -> Result:
        """The result when every instance holds."""
        detail = self.summary.format(low=min(figures, default=0), high=max(figures, default=0))
        return Result(self.name, self.bound_to[0], self.kind, True, len(self.cases), detail)

    def failed(self, detail: str) -> Result:
        """The result when the check does not hold, or could not run."""
        return Result(self.name, self.bound_to[0], self.kind, False, 0, detail)


def check(
    *bound_to: str, kind: Kind, cases: Sequence[Any], summary: str
) -> Callable[[Instance], Check]:
    """Make a check, named after the function, of declarations in the namespace `UAT`."""
    names = tuple(f"UAT.{name}" for name in bound_to)
    return lambda f: Check(f.__name__.replace("_", " "), names, kind, cases, summary, f)


class MismatchError(Exception):
    """An instance does not hold."""


def expect(holds: object, claim: str) -> None:
    """Fail the instance unless the claim holds."""
    if not holds:
        raise MismatchError(f"it is false that {claim}")


def expect_at_most(low: Any, high: Any, what: str) -> None:
    """Fail the instance unless `low ≤ high`, which is false of NaN."""
    if not low <= high:
        raise MismatchError(f"{what}: {_show(low)} is not at most {_show(high)}")


def expect_equal(lean: Sequence[Any], python: Sequence[Any], what: str) -> None:
    """Fail the instance unless the two sides computed exactly the same numbers."""
    expect(len(lean) == len(python), f"Lean and Python have equally many {what}")
    for position, (ours, theirs) in enumerate(zip(lean, python, strict=True)):
        if ours != theirs:
            raise MismatchError(
                f"{what} differ at position {position}: "
                f"{_show(ours)} in Lean, {_show(theirs)} in Python"
            )


def _show(number: Any) -> str:
    text = str(number)
    return text if len(text) <= 50 else f"{text[:24]}…{text[-24:]}"


@dataclass
class _Attempt:
    """One check on its way: first up to its requests, then on from their answers."""

    check: Check
    requests: list[str] = field(default_factory=list)
    waiting: list[tuple[int, Script, int]] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    failure: str = ""
    position: int = 0

    def start(self) -> None:
        with self._recording_failure():
            for position, case in enumerate(self.check.cases):
                self.position = position
                outcome = self.check.instance(self.check.rng(position), case)
                if isinstance(outcome, Generator):
                    requests = next(outcome)
                    self.requests += requests
                    self.waiting.append((position, outcome, len(requests)))
                else:
                    self.figures.append(outcome)

    def finish(self, answers: Iterator[Answer]) -> None:
        with self._recording_failure():
            for position, script, count in self.waiting:
                self.position = position
                try:
                    script.send(list(islice(answers, count)))
                except StopIteration as stop:
                    self.figures.append(stop.value)
                else:
                    raise RuntimeError("an instance may ask Lean only once")

    def result(self) -> Result:
        if self.failure:
            return self.check.failed(self.failure)
        return self.check.passed([float(f) for f in self.figures if f is not None])

    @contextmanager
    def _recording_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # a fault in the code under test fails this check alone
            cause = str(error) if isinstance(error, MismatchError | UATError) else repr(error)
            self.failure = f"instance {self.position + 1} of {len(self.check.cases)}: {cause}"


def execute(checks: Sequence[Check], core: Core, progress: Progress) -> dict[Check, Result]:
    """Run the instances of some checks, whatever has become of their theorems."""
    attempts = [_Attempt(check) for check in checks]
    for number, attempt in enumerate(attempts, start=1):
        progress(f"Cross-check {number} of {len(attempts)}: {attempt.check.name}")
        attempt.start()
    asking = [attempt for attempt in attempts if attempt.requests and not attempt.failure]
    requests = [line for attempt in asking for line in attempt.requests]
    if requests:
        progress(f"Evaluating {len(requests):,} requests in Lean")
        try:
            answers = iter(ask(core, requests))
        except RunnerError as error:
            for attempt in asking:
                attempt.failure = str(error)
        else:
            for attempt in asking:
                attempt.finish(iter(list(islice(answers, len(attempt.requests)))))
    return {attempt.check: attempt.result() for attempt in attempts}
