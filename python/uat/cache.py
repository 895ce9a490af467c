"""What every cache needs: a place, a key and a lock."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from uat.progress import Progress


def cache_dir() -> Path:
    """The user's cache: `$UAT_CACHE`, or else the platform's usual place."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("UAT_CACHE") or user_cache_path("uat")).absolute()


def digest(*parts: str) -> str:
    """A SHA-256 digest of some texts."""
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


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
