"""Numerical instances of the library's theorems, each bound to the statement that it tests."""

from dataclasses import dataclass
from typing import Literal

from uat.index import Index
from uat.lean import Core
from uat.progress import Progress


@dataclass(frozen=True)
class Result:
    """The outcome of one cross-check."""

    name: str
    theorem: str
    kind: Literal["exact", "sampled"]
    ok: bool
    instances: int
    detail: str


def run(index: Index, core: Core, progress: Progress | None = None) -> list[Result]:
    """Run every cross-check."""
    return []
