"""Run Lake."""

import re
import subprocess
from pathlib import Path

from uat.errors import ToolchainError
from uat.lean.toolchain import Toolchain
from uat.progress import Progress

_STEP = re.compile(r"^\S+ (\[\d+/\d+\] Built \S+)")
_NOISE = ("✔", "trace:", "Some required", "- ", "error: build failed", "error: Lean exited")


class BuildError(ToolchainError):
    """Lake failed. The message holds Lean's errors, each with its file and line."""


def lake(toolchain: Toolchain, workspace: Path, *args: str, progress: Progress) -> None:
    """Run a Lake command in a workspace, reporting each module that it builds."""
    log = []
    with subprocess.Popen(
        [toolchain.program("lake"), "--no-ansi", *args],
        cwd=workspace,
        env=toolchain.environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            for line in process.stdout or ():
                if step := _STEP.match(line):
                    progress(step[1])
                if not line.startswith(_NOISE):
                    log.append(line)
        except BaseException:
            process.kill()
            raise
    if process.returncode:
        raise BuildError(f"`lake {args[0]}` failed in {workspace}:\n{''.join(log).rstrip()}")


def library_dir(package: Path) -> Path:
    """Where Lake puts a package's compiled modules."""
    return package / ".lake" / "build" / "lib" / "lean"


def build_lock(package: Path) -> Path:
    """The lock to hold while Lake may write a package's build folder."""
    return package / ".lake" / "uat" / "build.lock"
