"""Simple formatting for passages: paragraphs, lists, bold and italics. All else stays text."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

_markdown = MarkdownIt("zero", {"breaks": True}).enable(["list", "emphasis", "newline"])


@dataclass(frozen=True)
class Run:
    text: str
    bold: bool
    italic: bool


@dataclass(frozen=True)
class Block:
    marker: str  # "" for a paragraph, "•" for a bullet, or a number with its full stop
    runs: tuple[Run, ...]


@lru_cache(maxsize=2048)
def to_html(text: str) -> str:
    return str(_markdown.render(text))


@lru_cache(maxsize=2048)
def to_blocks(text: str) -> tuple[Block, ...]:
    blocks, marker = [], ""
    for token in _markdown.parse(text):
        if token.type == "list_item_open":
            marker = f"{token.info}." if token.info else "•"
        elif token.type == "list_item_close":
            marker = ""
        elif token.type == "inline":
            blocks.append(Block(marker, tuple(_runs(token.children or []))))
            marker = ""
    return tuple(blocks)


def to_plain(text: str) -> str:
    return " ".join("".join(run.text for run in block.runs) for block in to_blocks(text))


def _runs(tokens: list[Token]) -> Iterator[Run]:
    depth = {"strong": 0, "em": 0}
    for token in tokens:
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.content or token.type.endswith("break"):
            yield Run(token.content or "\n", depth["strong"] > 0, depth["em"] > 0)
