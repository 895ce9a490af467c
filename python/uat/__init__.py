"""What neural networks can and cannot approximate, checked by Lean.

Each name is imported when it is first used, so `import uat` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from uat.errors import InputError as InputError
    from uat.errors import ToolchainError as ToolchainError
    from uat.errors import UATError as UATError

_EXPORTS = {
    "uat.errors": ["InputError", "ToolchainError", "UATError"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'uat' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return __all__
