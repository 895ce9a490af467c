"""Splitting a formula into tokens, whichever way its symbols are spelled."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from uat.errors import InputError

MAX_LENGTH = 4000

Kind: TypeAlias = Literal["number", "name", "function", "symbol", "end"]

FUNCTIONS = ("abs", "min", "max", "sqrt", "exp", "log", "sin", "cos", "tanh", "sigmoid")
_FUNCTION_SPELLINGS = {name: name for name in (*FUNCTIONS, "pow", "frac")} | {
    "ln": "log",
    "fabs": "abs",
    "minimum": "min",
    "maximum": "max",
    "power": "pow",
    "σ": "sigmoid",
}
_REWRITES = {
    "tan": "sin(x)/cos(x)",
    "cot": "cos(x)/sin(x)",
    "sec": "1/cos(x)",
    "csc": "1/sin(x)",
    "sinh": "(exp(x) - exp(-x))/2",
    "cosh": "(exp(x) + exp(-x))/2",
    "sech": "2/(exp(x) + exp(-x))",
    "relu": "max(x, 0)",
    "softplus": "log(1 + exp(x))",
    "silu": "x*sigmoid(x)",
    "swish": "x*sigmoid(x)",
    "log2": "log(x)/log(2)",
    "log10": "log(x)/log(10)",
    "log1p": "log(1 + x)",
    "expm1": "exp(x) - 1",
    "exp2": "2^x",
}

_SYMBOLS = {"-": "−–—‒‐‑", "*": "·⋅×∗∙•✕", "/": "÷∕⁄", "^": "ˆ", "|": "∣│", "pi": "π"}
_TRANSLATION = {ord(char): plain for plain, chars in _SYMBOLS.items() for char in chars}
_RESPELLINGS = (
    (r"^\s*(?:y|[a-z]\s*\(\s*x\s*\))\s*:?=|^\s*lambda\s+x\s*:", ""),
    (r"\b(?:np|numpy|jnp|math|torch|tf|real)\.(?=[a-z])", ""),
    (r"\\(?:left|right)(?![a-z])|\\[, ;]", " "),
    (r"\\(?:cdot|times)", "*"),
    (r"\\(?!sqrt\s*\[)(?=[a-z])", " "),
    (r"\*\*", "^"),
    (r"(?<![0-9])\.(?=[*/^])", ""),
    (r"√", " sqrt "),
)
_TOKEN = re.compile(
    r"""(?P<number>(?:[0-9]+(?:_[0-9]+)*\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?)
      | (?P<word>[^\W0-9_]+)
      | (?P<symbol>[-+*/^,|()\[\]{}])
      | (?P<other>\S)""",
    re.VERBOSE,
)
_ANY_FUNCTION = "|".join(sorted(_FUNCTION_SPELLINGS, key=len, reverse=True))
# Names may run together as they do on paper: `pix`, `xsinx`, `xe^x`.
_RUN = re.compile(rf"(?:(?:pi)?x?(?:{_ANY_FUNCTION}))*(?:pi)?x?(?:e\^)?")
_NAME = re.compile(rf"{_ANY_FUNCTION}|pi|x|e")


class Token(NamedTuple):
    """A token in its plain spelling, and whether white space comes before it."""

    kind: Kind
    text: str
    spaced: bool


def tokenize(text: str) -> list[Token]:
    """The tokens of `text`, followed by one of kind `end`."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"it is longer than the limit of {MAX_LENGTH} characters")
    plain = _plain(text)
    tokens = []
    for match in _TOKEN.finditer(plain):
        spaced = plain[: match.start()][-1:].isspace()
        if match["word"]:
            for name in _names(match["word"], plain[match.end() :]):
                function = _FUNCTION_SPELLINGS.get(name)
                tokens.append(Token("function" if function else "name", function or name, spaced))
                spaced = False
        elif match["other"]:
            raise InputError(f"unexpected character {match['other']!r}")
        else:
            tokens.append(Token("number" if match["number"] else "symbol", match[0], spaced))
    return [*tokens, Token("end", "", False)]


def _plain(text: str) -> str:
    """Spell `text` in lower-case ASCII as far as that keeps its meaning."""
    marked = "".join(_mark_layout(text)).replace("\1\0", "")
    plain = unicodedata.normalize("NFKC", marked).lower().translate(_TRANSLATION)
    if re.search(r"\x01\s*(\^|\*\*)|\x00[^\x01]*[a-z][0-9]", plain):
        raise InputError("a power of a superscript is ambiguous; write it with ^ and brackets")
    plain = plain.replace("\0", "^(").replace("\1", ")")
    for pattern, replacement in _RESPELLINGS:
        plain = re.sub(pattern, replacement, plain)
    return plain


def _mark_layout(text: str) -> Iterator[str]:
    """Keep what Unicode normalization would flatten: `x²` is not `x2`, nor `½x` `1/2x`."""
    for index, char in enumerate(text):
        layout = unicodedata.decomposition(char).partition(" ")[0]
        category = unicodedata.category(char)
        # In lower case, a summation sign would be read as the sigmoid.
        if layout == "<sub>" or char == "Σ" or (category == "Cc" and not char.isspace()):
            raise InputError(f"unexpected character {char!r}")
        if layout == "<super>":
            yield f"\0{char}\1"
        elif layout == "<fraction>":
            if text[:index].rstrip()[-1:].isalnum():
                raise InputError(f"{char!r} after a number or name is ambiguous; add an operator")
            yield f"({char})"
        elif category != "Cf":
            yield char


def _names(word: str, rest: str) -> list[str]:
    """The known names that make up `word`, given the text that follows it."""
    suffix = re.match(r"(?:[0-9_]\w*)?", rest)
    assert suffix
    is_multiple = word in ("sin", "cos", "tanh") and re.fullmatch(r"[0-9]+(pi)?x?", suffix[0])
    if suffix[0] and not (is_multiple and not suffix[0].isdecimal()):
        raise InputError(_unknown(word + suffix[0]))
    if word == "e" or _RUN.fullmatch(word) or (rest[:1] == "^" and _RUN.fullmatch(word + "^")):
        return _NAME.findall(word)
    raise InputError(_unknown(word))


def _unknown(word: str) -> str:
    if word in _REWRITES:
        advice = f"for {word}(x), write {_REWRITES[word]}"
    elif power := re.fullmatch(r"(x|pi|e)([0-9]+)|(e)(x)", word):
        base, exponent = filter(None, power.groups())
        advice = f"write {base}^{exponent} or {base}*{exponent}"
    else:
        advice = f"the names are x, pi, e, {', '.join(FUNCTIONS)}"
        if close := difflib.get_close_matches(word, FUNCTIONS, n=1, cutoff=0.75):
            advice = f"did you mean {close[0]}? (T{advice[1:]}.)"
    return f"unknown name {word!r}; {advice}"
