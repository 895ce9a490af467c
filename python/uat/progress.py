"""How long steps say what they are doing."""

from collections.abc import Callable

Progress = Callable[[str], None]
"""Receives one short line whenever a step begins."""


def silent(message: str) -> None:
    """The `Progress` that shows nothing."""
