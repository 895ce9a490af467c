"""Find a checkout's Mathlib, or get it, without ever starting to compile it."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from uat.errors import UATError
from uat.lean.lake import BuildError, lake
from uat.lean.toolchain import Toolchain
from uat.progress import Progress


@dataclass(frozen=True)
class Dependency:
    """A package that the root package requires, other than the core."""

    name: str
    path: Path
    revision: str | None
    """None for a local copy, which Lake takes as it is."""
    overridden: bool

    @property
    def in_place(self) -> bool:
        """Whether Lake can use it without fetching anything."""
        if self.revision is None or not self.path.is_dir():
            return self.path.is_dir()
        command = ["git", "rev-parse", "HEAD"]
        head = subprocess.run(command, cwd=self.path, capture_output=True, text=True)
        return head.stdout.strip() == self.revision


def dependencies(root: Path) -> list[Dependency]:
    """The packages of the manifest, as Lake's package overrides change them."""
    overrides_file = root / ".lake" / "package-overrides.json"
    found = _entries(root, root / "lake-manifest.json", overridden=False)
    if overrides_file.exists():
        found |= _entries(root, overrides_file, overridden=True)
    return [d for d in found.values() if d.path.resolve() != (root / "core").resolve()]


def _entries(root: Path, file: Path, *, overridden: bool) -> dict[str, Dependency]:
    def parse(entry: dict[str, Any]) -> Dependency:
        name = entry["name"]
        if entry["type"] == "path":
            return Dependency(name, root / entry["dir"], None, overridden)
        return Dependency(name, root / ".lake" / "packages" / name, entry["rev"], overridden)

    try:
        return {entry["name"]: parse(entry) for entry in json.loads(file.read_bytes())["packages"]}
    except (ValueError, KeyError, TypeError) as error:
        raise UATError(f"{file} is not a list of packages in Lake's format: {error}") from error


def is_compiled(toolchain: Toolchain, root: Path, modules: Sequence[str]) -> bool:
    """Whether some modules are up to date, which is all that Lake is asked."""
    targets = (f"+{module}" for module in modules)
    try:
        lake(toolchain, root, "build", "--no-build", *targets, offline=True)
    except BuildError as error:
        if "out-of-date" not in error.log and "bad import" not in error.log:
            raise
        return False
    return True


def why_absent(
    toolchain: Toolchain, root: Path, modules: Sequence[str], *, offline: bool, progress: Progress
) -> str | None:
    """Get some modules of Mathlib if that takes only a download. Says why not, or returns None."""
    needed = dependencies(root)
    missing = [d for d in needed if not d.in_place]
    for dependency in missing:
        if dependency.revision is None:
            raise UATError(f"the local copy of {dependency.name} is missing: {dependency.path}")

    def available() -> list[str]:
        # An import of a module that does not exist is the importing file's error.
        return [
            module
            for module in modules
            if any((d.path / f"{module.replace('.', '/')}.lean").exists() for d in needed)
        ]

    def compiled() -> bool:
        return not available() or is_compiled(toolchain, root, available())

    if not missing and compiled():
        return None
    compile_it = "`lake build` compiles it from source, which can take hours"
    if any(d.overridden and d.name == "mathlib" for d in needed) and not missing:
        return f"the local copy of Mathlib is not fully compiled for this toolchain; {compile_it}"
    if offline:
        return "Mathlib is not in place, and nothing is fetched while offline"
    if toolchain.from_conda:
        return (
            "Mathlib is not in place, and its cache does not suit conda-forge's Lean; "
            f"install elan and run this again, or else {compile_it}"
            f" (this `lake` is in {toolchain.prefix / 'bin'})"
        )
    progress("Fetching Mathlib and its cache (once, several GB)")
    try:
        lake(toolchain, root, "exe", "cache", "get", progress=progress)
    except BuildError as error:
        cause = error.log.strip().rpartition("\n")[2]
        return f"`lake exe cache get` could not fetch Mathlib ({cause})"
    return None if compiled() else f"Mathlib's cache does not suit this toolchain; {compile_it}"
