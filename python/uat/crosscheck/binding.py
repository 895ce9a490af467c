"""The statements and definitions against which the cross-checks were last reviewed.

They are kept apart from the theorem index, so that regenerating the index after an edit does not
silently carry a check over to a statement that it was not written for.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from uat.errors import UATError
from uat.files import write_atomic
from uat.index import Index, Theorem

FILE = Path(__file__).with_name("reviewed.json")
COMMAND = "python -m uat.crosscheck"

Reviewed = Mapping[str, Mapping[str, str]]
"""For each declaration, a `digest` to compare and a `statement` to read."""


def read() -> Reviewed:
    """The reviewed declarations."""
    try:
        reviewed: Reviewed = json.loads(FILE.read_bytes())
    except (OSError, ValueError) as error:
        raise UATError(f"cannot read the reviewed statements in {FILE}: {error}") from error
    return reviewed


def fault(names: Iterable[str], index: Index, reviewed: Reviewed) -> str:
    """Why a check bound to `names` no longer applies. Empty if it does."""
    for name in _with_definitions(names, index):
        known = reviewed.get(name)
        if name not in index.declarations:
            twins = [d.name for d in index.declarations.values() if d.digest == _digest(known)]
            return f"{name} is gone" + (f", perhaps renamed to {twins[0]}" if twins else "")
        found = index.declarations[name]
        if found.digest != _digest(known):
            what = "the statement of" if isinstance(found, Theorem) else "the definition"
            state = "has changed" if known else "has not been reviewed"
            return (
                f"{what} {name} ({found.location}) {state}; "
                f"if this check still tests it, run `{COMMAND}`"
            )
    return ""


def review(names: Iterable[str], index: Index) -> list[str]:
    """Record those of the declarations that `index` has, as they are, and return what changed."""
    old, new = read(), {}
    for name in sorted(set(_with_definitions(names, index))):
        if found := index.declarations.get(name):
            new[name] = {"digest": found.digest, "statement": " ".join(found.statement.split())}
    changes = [f"removed {name}" for name in old if name not in new]
    for name, entry in new.items():
        if name not in old:
            changes.append(f"added {name}\n  + {entry['statement']}")
        elif old[name]["digest"] != entry["digest"]:
            changes.append(
                f"changed {name} ({index.declarations[name].location})\n"
                f"  - {old[name]['statement']}\n  + {entry['statement']}"
            )
    write_atomic(FILE, json.dumps(new, ensure_ascii=False, indent=1) + "\n")
    return changes


def _with_definitions(names: Iterable[str], index: Index) -> Iterator[str]:
    for name in names:
        yield name
        if name in index.declarations:
            yield from index.declarations[name].definitions


def _digest(entry: Mapping[str, str] | None) -> str | None:
    return entry["digest"] if entry else None
