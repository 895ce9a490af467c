"""Run plasTeX and leanblueprint, with the theorem index in place of `\\uses` and `\\leanok`."""

import logging
import shutil
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from plasTeX import TeXDocument
from plasTeX.client import collect_renderer_config
from plasTeX.Config import defaultConfig
from plasTeX.Logging import getLogger
from plasTeX.PackageResource import PackageCss, PackageJs
from plasTeX.Renderers.HTML5 import Renderer
from plasTeX.TeX import TeX

from sitegen.binding import BlueprintError, bind, check_sources
from sitegen.graph import results_in
from sitegen.pages import Site
from uat.index import Index, Theorem

_THEME = Path(__file__).parent / "theme"
# leanblueprint has paired statements with proofs at 100, and makes the graph at 110.
_BEFORE_THE_GRAPH = 105


def write_pages(src: Path, index: Index, sources: Mapping[str, str], folder: Path) -> None:
    """Write all of the site but its figures into `folder`, from the LaTeX in `src`."""
    check_sources(index, sources)
    folder = folder.resolve()
    folder.mkdir(parents=True)
    # plasTeX and leanblueprint leave files beside their input, so they work on a copy.
    with TemporaryDirectory() as scratch, _warnings_as_errors():
        work = shutil.copytree(src, Path(scratch, "src"))
        shutil.copy(_THEME / "graph.jinja2", work)
        with chdir(work):
            document = _parse(index)
        site = document.userdata["site"] = Site(document, index, sources)
        with chdir(folder):
            Renderer().render(document)
        for unused in ("js", "styles"):
            shutil.rmtree(folder / unused)
        site.write_extras(folder)


def _parse(index: Index) -> Any:
    config = defaultConfig()
    collect_renderer_config(config)
    config.read("plastex.cfg")
    config["general"]["extra-templates"] = [str(_THEME)]
    config["general"]["theme"] = "uat"
    document = TeXDocument(config=config)
    document.userdata.update({"jobname": "web", "working-dir": str(Path.cwd())})
    document.addPostParseCallbacks(_BEFORE_THE_GRAPH, lambda: _annotate(document, index))
    TeX(document, file="web.tex").parse()
    # The pages have their own style, and the graph is laid out here instead of in the browser.
    document.packageResources = [
        resource
        for resource in document.packageResources
        if not isinstance(resource, PackageCss | PackageJs)
    ]
    return document


def _annotate(document: Any, index: Index) -> None:
    results = results_in(document)
    if problems := list(_problems(document, index)):
        raise BlueprintError(*problems)
    bindings = bind({node.id: node.userdata.get("leandecls", []) for node in results}, index)
    labels = document.context.labels
    for node in results:
        bound = node.userdata["binding"] = bindings[node.id]
        node.userdata.update(leanok=True, uses=[labels[used] for used in bound.statement_uses])
        if proof := node.userdata.get("proved_by"):
            uses = [labels[used] for used in bound.proof_uses]
            proof.userdata.update(leanok=bound.proved, uses=uses)


def _problems(document: Any, index: Index) -> Iterator[str]:
    for macro in ("uses", "leanok", "mathlibok", "notready"):
        if document.getElementsByTagName(macro):
            yield rf"\{macro} is written by hand, but status and edges come from the index"
    for reference in document.getElementsByTagName("ref"):
        if (label := reference.attributes["label"]) not in document.context.labels:
            yield rf"\ref{{{label}}} has no \label"
    for node in results_in(document):
        if document.context.labels.get(node.id) is not node or not node.title:
            yield rf"{node.caption} {node.ref.textContent} needs a [title] and a \label of its own"
        is_theorem = node.thmName != "definition"
        if is_theorem and "proved_by" not in node.userdata:
            yield f"{node.id} has no proof"
        for name in node.userdata.get("leandecls", []):
            found = index.declarations.get(name)
            if found and isinstance(found, Theorem) != is_theorem:
                yield f"{node.id} is a {node.thmName}, but {name} is not"


@contextmanager
def _warnings_as_errors() -> Iterator[None]:
    """plasTeX only warns of an unknown macro or a broken template, and writes a faulty page."""
    warnings: list[str] = []

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            warnings.append(record.getMessage())

    loggers = [getLogger(), getLogger("status")]
    handlers = [logger.handlers for logger in loggers]
    for logger in loggers:
        logger.handlers = [Collector(logging.WARNING)]
    try:
        yield
    except BlueprintError as error:
        # A warning may be its cause, so it is reported first.
        warnings += error.problems
    finally:
        for logger, original in zip(loggers, handlers, strict=True):
            logger.handlers = original
    if warnings:
        raise BlueprintError(*dict.fromkeys(warnings))
