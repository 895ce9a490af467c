"""The ways in which certification can fail."""

from uat.errors import InputError, UATError


class UndefinedError(InputError):
    """The target is undefined at some point of the interval."""


class NotProvablyDefinedError(InputError):
    """The checker cannot show that the target is defined on the whole interval."""


class UndecidedError(UATError):
    """The bound could be neither proved nor refuted."""


class RejectedError(UATError):
    """Lean's kernel did not accept a certificate."""
