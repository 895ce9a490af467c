"""Where the Lean sources are."""

from pathlib import Path

from uat.errors import InputError

DATA = Path(__file__).resolve().parent / "data"
_CONFIGURATION = ("lakefile.lean", "lakefile.toml", "lake-manifest.json", "lean-toolchain")


def read_source(path: Path) -> str:
    """A source file as Lean reads it, whatever its line ends."""
    return path.read_text(encoding="utf-8", errors="replace")


def find_checkout(start: Path | str | None = None) -> Path | None:
    """The checkout that holds a given folder, or the one that holds the current folder if any."""
    folder = Path(start or ".").resolve()
    for candidate in (folder, *folder.parents):
        if (candidate / "UAT").is_dir() and (candidate / "core" / "UATCore").is_dir():
            return candidate
    if start is not None:
        raise InputError(f"{folder} is not in a checkout of UAT")
    return None


def installed_core() -> Path:
    """The core package that belongs to this `uat`: shipped in the wheel, or in its checkout."""
    shipped = DATA / "core"
    return shipped if shipped.is_dir() else DATA.parents[2] / "core"


def lean_files(package: Path) -> list[str]:
    """Every Lean file of a package's library, imported or not, relative to the package."""
    files = [
        file
        for library in ("UAT", "UATCore")
        for file in [package / f"{library}.lean", *(package / library).rglob("*.lean")]
        if file.is_file()
    ]
    return sorted(file.relative_to(package).as_posix() for file in files)


def package_sources(package: Path) -> list[str]:
    """Every file that decides what Lake builds in a package, relative to the package."""
    return [name for name in _CONFIGURATION if (package / name).is_file()] + lean_files(package)
