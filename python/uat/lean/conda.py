"""Install conda-forge's Lean, given the version, the prefix and a folder for downloads.

This runs as a script in a process of its own, which an interrupt stops at once.
"""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def install(version: str, prefix: Path, downloads: Path) -> None:
    """Install Lean and the libraries that it needs."""
    records = await rattler.solve(
        ["conda-forge"],
        [f"lean4=={version}"],
        gateway=rattler.Gateway(cache_dir=downloads / "repodata"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(install(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
    except Exception as error:  # The installer's errors have no common base.
        print(error, file=sys.stderr, flush=True)
        os._exit(1)
    os._exit(0)  # The installer's threads can outlive the interpreter's shutdown.
