"""The one place from which Lean is started."""

from uat.lean.corelib import Core, core
from uat.lean.lake import BuildError
from uat.lean.toolchain import Toolchain, find_toolchain

__all__ = ["BuildError", "Core", "Toolchain", "core", "find_toolchain"]
