"""Find the Lean version that a package asks for, or install it."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from uat.cache import cache_dir, locked
from uat.errors import ToolchainError
from uat.progress import Progress, silent
from uat.sources import read_source

_RETRY_ELAN_AFTER = 24 * 3600
_INHERITED_SETTINGS = ("LEAN_PATH", "LEAN_SRC_PATH", "LEAN_SYSROOT", "LEAN_GITHASH", "LAKE_HOME")


@dataclass(frozen=True)
class Toolchain:
    """An installation of Lean. Two builds of one version differ in `githash`."""

    prefix: Path
    version: str
    githash: str

    @property
    def from_conda(self) -> bool:
        """Whether this is conda-forge's build, which cannot use Mathlib's prebuilt cache."""
        return (self.prefix / "conda-meta").is_dir()

    def program(self, name: str) -> str:
        """The path of `lean`, `lake` or `leanchecker`."""
        return str(self.prefix / "bin" / name)

    def environment(self, search_path: Iterable[Path] = ()) -> dict[str, str]:
        """Variables under which the programs see this toolchain and these libraries alone."""
        env = {name: value for name, value in os.environ.items() if name not in _INHERITED_SETTINGS}
        env["PATH"] = os.pathsep.join([str(self.prefix / "bin"), *os.get_exec_path()])
        if libraries := os.pathsep.join(map(str, search_path)):
            env["LEAN_PATH"] = libraries
        return env

    def run(
        self,
        program: str,
        *args: str | Path,
        search_path: Iterable[Path] = (),
        cwd: Path | None = None,
        stdin: str | None = None,
        timeout: float | None = None,
    ) -> subprocess.CompletedProcess[str]:
        """Run one of the toolchain's programs to its end, whatever its exit status."""
        try:
            return subprocess.run(
                [self.program(program), *args],
                input=stdin or "",
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                env=self.environment(search_path),
                cwd=cwd,
                timeout=timeout,
            )
        except subprocess.TimeoutExpired as error:
            raise ToolchainError(f"{program} did not finish within {timeout:g} s") from error
        except OSError as error:
            raise ToolchainError(f"could not start {program}: {error}") from error


def find_toolchain(
    package: Path, *, offline: bool = False, progress: Progress = silent
) -> Toolchain:
    """The toolchain named in a package's `lean-toolchain`, installed first if need be."""
    name, version = _requested(package / "lean-toolchain")
    elan = shutil.which("elan") or shutil.which("elan", path=_elan_home() / "bin")
    problems: list[str] = []

    def accept(command: Sequence[str]) -> Toolchain | None:
        found = _probe(command)
        if found and found.version != version:
            problems.append(f"{found.prefix} holds Lean {found.version}")
            return None
        return found

    if elan and (found := accept([elan, "run", name, "lean"])):
        return found
    lean = shutil.which("lean")
    if lean and not _is_elan_proxy(lean) and (found := accept([lean])):
        return found

    prefix = cache_dir() / "toolchains" / version
    installed = prefix / ".complete"
    conda_lean = [str(prefix / "bin" / "lean")]
    if elan and not offline and not _is_recent(installed):
        progress(f"Installing Lean {version} with elan (once)")
        result = _capture([elan, "toolchain", "install", name])
        if found := accept([elan, "run", name, "lean"]):
            return found
        problems.append(f"elan could not install it: {result.stderr.strip()}")
        if installed.exists():
            installed.touch()
    if installed.exists() and (found := accept(conda_lean)):
        return found
    if offline:
        problems.append("nothing is installed while offline")
    else:
        with locked(prefix.with_name(f"{version}.lock"), progress):
            if not (installed.exists() and _probe(conda_lean)):
                progress(f"Installing Lean {version} from conda-forge into {prefix} (once, 4 GB)")
                shutil.rmtree(prefix, ignore_errors=True)
                try:
                    _install_from_conda_forge(version, prefix)
                    installed.touch()
                except ToolchainError as error:
                    problems.append(f"conda-forge could not supply it: {error}")
        if installed.exists() and (found := accept(conda_lean)):
            return found
    raise ToolchainError(
        "\n  ".join([f"Lean {version} is needed, and was not found.", *dict.fromkeys(problems)])
        + f"\nInstall elan (https://lean-lang.org/install) and run `elan toolchain install {name}`,"
        + f"\nor install conda-forge's `lean4={version}` and put its `lean` on the PATH."
    )


def _requested(file: Path) -> tuple[str, str]:
    """The toolchain's name, as elan knows it, and its version number."""
    name = read_source(file).strip() if file.is_file() else ""
    match = re.fullmatch(r"leanprover/lean4:v?(\d+\.\d+\.\d+(?:-rc\d+)?)", name)
    if not match:
        raise ToolchainError(f"{file} must name a Lean release, as in leanprover/lean4:v4.33.0")
    return name, match[1]


def _elan_home() -> Path:
    return Path(os.environ.get("ELAN_HOME") or Path.home() / ".elan")


def _is_elan_proxy(lean: str) -> bool:
    """Starting elan's stand-in for `lean` could download some other toolchain."""
    return shutil.which("elan", path=Path(lean).resolve().parent) is not None


def _is_recent(marker: Path) -> bool:
    return marker.exists() and time.time() - marker.stat().st_mtime < _RETRY_ELAN_AFTER


def _capture(command: Sequence[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input="", capture_output=True, text=True, errors="replace")


def _probe(lean: Sequence[str]) -> Toolchain | None:
    """The toolchain that a command starts, if it starts one."""
    try:
        banner = _capture([*lean, "--version"]).stdout
    except OSError:
        return None
    match = re.search(r"Lean \(version ([^,]+),.*commit (\w+)", banner)
    if not match:
        return None
    prefix = _capture([*lean, "--print-prefix"]).stdout.strip()
    return Toolchain(Path(prefix), match[1], match[2])


def _install_from_conda_forge(version: str, prefix: Path) -> None:
    script = str(Path(__file__).with_name("conda.py"))
    result = _capture(
        [sys.executable, "-P", script, version, str(prefix), str(cache_dir() / "conda")]
    )
    if result.returncode:
        raise ToolchainError(result.stderr.strip())
