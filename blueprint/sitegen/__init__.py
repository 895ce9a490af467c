"""Turn the blueprint's LaTeX and the theorem index into a static site."""

from sitegen.binding import BlueprintError
from sitegen.document import write_pages
from sitegen.figures import write_figures

__all__ = ["BlueprintError", "write_figures", "write_pages"]
