"""Formulas in `x`: their syntax tree, parser, printer and floating-point evaluation."""

from uat.formula.expr import Expr
from uat.formula.floats import evaluate
from uat.formula.parser import parse, rational_value
from uat.formula.printer import show, show_number

__all__ = ["Expr", "evaluate", "parse", "rational_value", "show", "show_number"]
