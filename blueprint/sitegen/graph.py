"""Lay out leanblueprint's dependency graph as SVG, so that a browser only has to show it."""

import os
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from markupsafe import Markup
from matplotlib import get_data_path
from pygraphviz import AGraph

FONT_FOLDER = Path(get_data_path(), "fonts", "ttf")


def results_in(part: Any) -> list[Any]:
    """The definitions, lemmas and theorems in a part of the document, in order."""
    return [node for node in part.allChildNodes if node.nodeName == "thmenv"]


def draw(graph: Any, results: Sequence[Any], focus: Sequence[Any], name: str) -> Markup:
    """The results in `focus` with their direct prerequisites, each a link to its statement."""
    # leanblueprint holds sets. Sorting them makes the layout the same on every run.
    place = {node: i for i, node in enumerate(results)}.__getitem__
    edges = [(used, node) for node in focus for used in sorted(_essential(graph, node), key=place)]
    inside = set(focus)
    drawing = AGraph(name=name, directed=True, rankdir="LR", bgcolor="transparent", id=name)
    drawing.graph_attr.update(ranksep=0.4, nodesep=0.14)
    drawing.node_attr.update(shape="box", fontname="DejaVu Sans", fontsize=11, margin="0.1,0.05")
    drawing.edge_attr.update(arrowhead="vee", arrowsize=0.6)
    for node in sorted(inside.union(used for used, _ in edges), key=place):
        title = f"{node.ref.textContent} {node.title.textContent}"
        emphasis = " headline" if node.userdata["binding"].headlines else ""
        drawing.add_node(
            node.ref.textContent,
            label=r"\n".join(textwrap.wrap(title, 18)),
            style="filled" if node.thmName == "definition" else "filled,rounded",
            href=node.url,
            tooltip=f"{node.caption} {title}",
            **{"class": status(node) + emphasis if node in inside else "outside"},
        )
    for used, node in edges:
        style = "solid" if (used, node) in graph.proof_edges else "dashed"
        drawing.add_edge(used.ref.textContent, node.ref.textContent, style=style)
    with _packaged_fonts():
        svg = drawing.draw(format="svg", prog="dot").decode()
    return Markup(svg[svg.index("<svg") :])


def status(node: Any) -> str:
    """`defined`, `proved` if leanblueprint finds it and all its ancestors so, or `unproved`."""
    if node.thmName == "definition":
        return "defined"
    return "proved" if node.userdata["fully_proved"] else "unproved"


@contextmanager
def _packaged_fonts() -> Iterator[None]:
    """Have Graphviz measure labels in the font that the site ships, whatever this machine has."""
    with TemporaryDirectory() as scratch:
        config = Path(scratch, "fonts.conf")
        xml = Markup("<fontconfig><dir>{}</dir><cachedir>{}</cachedir></fontconfig>")
        config.write_text(xml.format(FONT_FOLDER, scratch), encoding="utf-8")
        with patch.dict(os.environ, FONTCONFIG_FILE=str(config)):
            yield


def _essential(graph: Any, node: Any) -> set[Any]:
    """The prerequisites that no other prerequisite implies."""
    direct: set[Any] = graph.predecessors(node)
    return direct.difference(*map(graph.ancestors, direct))
