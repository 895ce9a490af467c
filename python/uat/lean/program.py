"""Lean programs that inspect the library. Each is compiled once, into the user's cache."""

import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from uat.cache import cache_dir, digest, locked
from uat.errors import ToolchainError
from uat.files import write_atomic
from uat.lean.toolchain import Toolchain
from uat.progress import Progress


@dataclass(frozen=True)
class Program:
    """A compiled Lean file that has a `main`."""

    toolchain: Toolchain
    folder: Path

    def run(
        self, *args: str, search_path: Iterable[Path], cwd: Path | None = None
    ) -> subprocess.CompletedProcess[str]:
        """Run `main`, with compiled libraries for it to load."""
        return self.toolchain.run(
            "lean",
            "--run",
            self.folder / "Run.lean",
            *args,
            search_path=[self.folder, *search_path],
            cwd=cwd,
        )


def compile_program(toolchain: Toolchain, source: str, progress: Progress) -> Program:
    """Compile a program that imports only what comes with Lean."""
    folder = cache_dir() / "programs" / digest(toolchain.githash, source)[:16]
    runner = folder / "Run.lean"
    with locked(folder / "lock", progress):
        if not runner.exists():
            progress("Compiling a helper program (once)")
            write_atomic(folder / "Program.lean", source)
            result = toolchain.run("lean", "Program.lean", "-o", "Program.olean", cwd=folder)
            if result.returncode:
                raise ToolchainError(f"could not compile {folder}:\n{result.stdout}{result.stderr}")
            write_atomic(runner, "import Program\n")
    return Program(toolchain, folder)
