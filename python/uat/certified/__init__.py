"""Networks whose error Lean's kernel has proved: `fit` finds one, and `certify` checks one."""

from uat.certified.api import certify, fit
from uat.certified.results import Certified, Fitted, Refuted

__all__ = ["Certified", "Fitted", "Refuted", "certify", "fit"]
