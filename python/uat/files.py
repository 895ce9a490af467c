"""Digests, atomic writes, locks and the user's cache."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from uat.progress import Progress


def digest(*parts: str) -> str:
    """A SHA-256 digest of some texts."""
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def read_source(path: Path) -> str:
    """A source file as Lean reads it, whatever its line ends."""
    return path.read_text(encoding="utf-8", errors="replace")


def write_atomic(path: Path, data: str | bytes) -> None:
    """Replace a file in one step: a reader, or a crash, finds the old content or the new."""
    content = data.encode() if isinstance(data, str) else data
    if path.exists() and not path.is_file():
        path.write_bytes(content)  # A pipe or a device is written to, never replaced.
        return
    path = path.resolve()
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        partial.write_bytes(content)
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def cache_dir() -> Path:
    """The user's cache: `$UAT_CACHE`, or else the platform's usual place."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("UAT_CACHE") or user_cache_path("uat")).absolute()


@contextmanager
def locked(path: Path, progress: Progress) -> Iterator[None]:
    """Hold a lock against other processes and threads. It is released if the holder dies."""
    from filelock import FileLock, Timeout

    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        progress(f"Waiting for another run to finish with {path.parent}")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
