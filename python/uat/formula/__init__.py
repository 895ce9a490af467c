"""Formulas in `x`: their syntax tree, parser, printer and floating-point evaluation."""
