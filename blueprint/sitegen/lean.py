"""Lean text as HTML: highlighted, escaped, and linked to the site's source pages."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from markupsafe import Markup, escape
from pygments.lexers.lean import Lean4Lexer
from pygments.token import Comment, Keyword, Name, Number, String

from uat.index import Declaration, Index

_LEXER = Lean4Lexer(stripnl=False, ensurenl=False)
_CLASSES = {Comment: "comment", String: "comment", Keyword: "keyword", Number: "number"}
_DOCSTRING = re.compile(r"\A/--.*?-/\s*", re.DOTALL)
_FIELD_PROOF = re.compile(r"^( +)(.*:= by)(?:\n\1 .*)+", re.MULTILINE)
_OPENING, _CLOSING = "([{⦃", ")]}⦄"


def page_of(file: str) -> str:
    """The page that shows a Lean file."""
    return f"lean-{file.removeprefix('core/').removesuffix('.lean').replace('/', '.')}.html"


def url_of(declaration: Declaration) -> str:
    """The line at which a declaration starts, in the site."""
    return f"{page_of(declaration.file)}#L{declaration.start[0]}"


def docstring(text: str) -> Markup:
    """A docstring, with its code spans set as code and its emphasis dropped."""
    parts = text.split("`")
    return Markup().join(
        Markup("<code>{}</code>").format(part) if i % 2 else part.replace("**", "")
        for i, part in enumerate(parts)
    )


def highlight(text: str, links: Mapping[str, str] | None = None) -> list[Markup]:
    """The lines of some Lean text, in which the names in `links` lead to their addresses."""
    lines: list[list[Markup]] = [[]]
    for kind, token in _tokens(text):
        style = next((style for parent, style in _CLASSES.items() if kind in parent), None)
        for i, part in enumerate(token.split("\n")):
            if i:
                lines.append([])
            if links and kind is Name and part in links:
                lines[-1].append(Markup('<a href="{}">{}</a>').format(links[part], part))
            elif style and part:
                lines[-1].append(Markup('<span class="{}">{}</span>').format(style, part))
            else:
                lines[-1].append(escape(part))
    return [Markup().join(line) for line in lines]


def _tokens(text: str) -> Iterator[tuple[Any, str]]:
    """The lexer's tokens, with the parts of a dotted name joined."""

    def kind_of(token: tuple[Any, str]) -> Any:
        return Name if token[0] is Name or token[1] == "." else token[0]

    for kind, run in groupby(_LEXER.get_tokens(text), kind_of):
        yield kind, "".join(part for _, part in run)


@dataclass(frozen=True)
class Signature:
    """A theorem's binders, each with whether it is explicit, and the lines of its conclusion."""

    binders: list[tuple[Markup, bool]]
    conclusion: list[Markup]


def signature(theorem: Declaration, index: Index) -> Signature:
    """The elaborated statement, which unlike the source also has the section's hypotheses."""
    links = _links(theorem, index)
    *binders, conclusion = _split(theorem.statement)
    return Signature(
        [(highlight(" ".join(text.split()), links)[0], text[0] == "(") for text in binders],
        highlight(conclusion.replace("\n  ", "\n").strip(), links),
    )


def body(definition: Declaration, index: Index, sources: Mapping[str, str]) -> list[Markup]:
    """A definition as it is written, since its type alone says little. Its proofs are left out."""
    lines = sources[definition.file].split("\n")[definition.start[0] - 1 : definition.end[0]]
    text = _FIELD_PROOF.sub(r"\1\2 …", _DOCSTRING.sub("", "\n".join(lines)))
    return highlight(text, _links(definition, index))


def _split(statement: str) -> Iterator[str]:
    """Each binder, and then what follows the colon."""
    depth = start = 0
    for i, char in enumerate(statement):
        depth += (char in _OPENING) - (char in _CLOSING)
        if depth == 0 and char in _CLOSING:
            yield statement[start : i + 1].strip()
            start = i + 1
        elif depth == 0 and char == ":":
            start = i + 1
            break
    yield statement[start:]


def _links(declaration: Declaration, index: Index) -> dict[str, str]:
    """The definitions behind a declaration, by their names as printed in the namespace `UAT`."""
    return {
        name.removeprefix("UAT."): url_of(index.definitions[name])
        for name in declaration.definitions
        if name in index.definitions
    }
