"""What a block's text may hold in braces: {name}, {date}, {type}, {score:Area} and {level:Area}.

With no area, a score or a level is the total's, or that of the only area. In a formula or
in code, braces are only text.
"""

import re
from collections.abc import Callable, Iterator

from assessments.document.blocks import BlockDetails
from assessments.document.values import fold
from assessments.text.blocks import parse

PLACEHOLDER = re.compile(
    r"\{(?P<what>name|date|type|score|level)"
    r"(?:(?:(?<=score)|(?<=level)) *: *(?P<area>(?:[^{}\n]|\{[^{}\n]*\})+?) *)?\}",
    re.IGNORECASE,
)
NAME_IN_GREETING = re.compile(r",? ?\{name\}", re.IGNORECASE)


def areas_named(block: BlockDetails) -> Iterator[str]:
    """As they were typed. An empty name stands for the overall score."""
    for found in _placeholders_in(block):
        if found["what"].lower() in ("score", "level"):
            yield found["area"] or ""


def greets(block: BlockDetails) -> bool:
    return any(found["what"].lower() == "name" for found in _placeholders_in(block))


def renamed(text: str, names: dict[str, str]) -> str:
    """`names` has the new name for each folded old one."""

    def follow(found: re.Match[str]) -> str:
        name = names.get(fold(found["area"] or ""))
        return f"{{{found['what']}:{name}}}" if name and found["area"] else found[0]

    return replaced(text, follow)


def without_name(text: str) -> str:
    """“Dear {name},” becomes “Dear,”."""
    return replaced(text, lambda found: "", NAME_IN_GREETING)


def replaced(
    text: str, value_of: Callable[[re.Match[str]], str], pattern: re.Pattern[str] = PLACEHOLDER
) -> str:
    spans = {found.span() for found in _in_prose(pattern, text)}
    return pattern.sub(lambda found: value_of(found) if found.span() in spans else found[0], text)


def _placeholders_in(block: BlockDetails) -> list[re.Match[str]]:
    return [*_in_prose(PLACEHOLDER, block.title), *_in_prose(PLACEHOLDER, block.text)]


def _in_prose(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    matches = list(pattern.finditer(text))
    verbatim = _verbatim_in(text) if matches else []
    return [found for found in matches if not any(found.start() in span for span in verbatim)]


def _verbatim_in(text: str) -> list[range]:
    """Where its formulas and code are."""
    nodes = parse(text).walk()
    pieces = {node.tex or node.characters for node in nodes if node.name in ("math", "code", "pre")}
    enclosed = (rf"(?<=[$`(\[\n])\s*{re.escape(piece.strip())}" for piece in pieces if "{" in piece)
    return [range(*found.span()) for one in enclosed for found in re.finditer(one, text)]
