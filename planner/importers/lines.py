"""A line of typed text or a paragraph from Word, with what its formatting may say."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from textwrap import dedent

from planner.importers import labels
from planner.importers.batch import Picture
from planner.importers.markup import picture_at
from planner.importers.verbatim import fenced, masked

MOST_BLOCK_LINES = 400

BOLD = re.compile(r"(?<![\w*])\*\*(?=\S)([^*\n]+?)(?<=\S)\*\*(?![\w*])")
HEADING = re.compile(r"#{1,6} +(?=\S)")
FRAME = re.compile(r"```\w*|[-=*_─]{3,}|[.…_ ]{6,}")  # rules, and lines to write on
FENCE = re.compile(r"(?P<before>[^`]*?)(?P<fence>`{3,}|(?<!\S)~{3,}|^\$\$) ?(?P<language>[\w+#-]*)")
CODE = re.compile(r"\s*(?:[\w.\[\]]+(?: ?= ?|\()|(?:def|for|if|while|import) )")
PROSE = ("", "text", "txt", "plaintext", "markdown", "md")
TABLE_RULE = re.compile(r"\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?")
PICTURE = re.compile(
    r"!\[(?P<alt>[^\[\]]*)\](?:\(<?(?P<src>(?:[^()\">]|\([^()]*\))*)>?(?:\s*\"[^\"]*\")?\)"
    r"|\[(?P<name>[^\[\]]*)\])(?:\{[^{}]*\})?"
)


@dataclass
class Line:
    number: int
    text: str
    indent: int = 0
    apart: bool = False  # an empty line comes before it
    heading: bool = False
    block: bool = False  # code, a displayed formula or a table, whose lines `text` keeps
    tabled: bool = False  # a row of a table in Word, with its cells joined by bars
    listed: bool = False  # Word made its label, so it surely is one
    styles: dict[str, int] = field(default_factory=dict)  # a bit for each place in `text`
    pictures: list[Picture] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, text: str, styles: Iterable[str]) -> None:
        for style in styles:
            stretch = places(len(self.text), len(self.text) + len(text))
            self.styles[style] = self.styles.get(style, 0) | stretch
        self.text += text

    def respell(self, style: str, spelling: Callable[[str, str, str], str]) -> None:
        """Rewrites each stretch in a style, given the text before it, itself and the text after."""
        if style not in self.styles:
            return
        styled = f"{self.styles.pop(style):b}"[::-1][: len(self.text)]
        for start, end in reversed([run.span() for run in re.finditer("1+", styled)]):
            new = spelling(self.text[:start], self.text[start:end], self.text[end:])
            self.text, new_end = self.text[:start] + new + self.text[end:], start + len(new)
            for name, own in self.styles.items():
                inside = places(start, new_end) if own >> start & 1 else 0
                self.styles[name] = own & places(0, start) | inside | own >> end << new_end

    def printed(self, start: int = 0, end: int | None = None) -> int:
        """The places in this stretch that are not spaces."""
        bits = "".join("0" if char.isspace() else "1" for char in reversed(self.text[start:end]))
        return int(bits or "0", 2) << start

    def styles_of(self, start: int = 0, end: int | None = None) -> set[str]:
        """The styles that cover nearly all of this stretch. One stressed word does not count."""
        if not self.styles:
            return set()
        printed = self.printed(start, end)
        enough = 0.8 * printed.bit_count()
        return {name for name, own in self.styles.items() if (own & printed).bit_count() > enough}


def places(start: int, end: int) -> int:
    """A stretch of a line's text, as its `styles` hold one."""
    return (1 << end) - (1 << start)


def lines_of(text: str) -> list[Line]:
    """The lines with something on them. Markdown's bold, headings, pictures and blocks are read."""
    raws, lines = text.split("\n"), list[Line]()
    place, apart, begun = 0, False, False
    wrapper_end = -1
    while place < len(raws):
        raw, number = raws[place], place + 1
        plain = raw.strip().strip("\u200b\ufeff")
        indent = len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4))
        fence = FENCE.fullmatch(plain) if place != wrapper_end else None
        end = _closing(raws, place, fence["fence"]) if fence else None
        if fence and end and _wraps_questions(fence, raws[number:end], begun):
            wrapper_end, end = end, None
        if fence and end:
            if before := fence["before"].strip():
                lines.append(_line(number, before, indent, apart))
            inside = dedent("\n".join(map(str.rstrip, raws[number:end]))).strip("\n")
            shown = f"$${inside}$$" if fence["fence"] == "$$" else fenced(inside, fence["language"])
            lines.append(Line(number + bool(before), shown, indent, apart, block=True))
        elif "|" in plain and TABLE_RULE.fullmatch("".join(raws[number : number + 1]).strip()):
            end = next((n for n in range(number, len(raws)) if "|" not in raws[n]), len(raws)) - 1
            rows = "\n".join(row.strip() for row in raws[place : end + 1])
            lines.append(Line(number, rows, indent, apart, block=True))
        elif not plain or FRAME.fullmatch(plain):
            place, apart = number, True
            continue
        elif begun and _is_comment(plain, indent, apart, raws[number : number + 1]):
            lines.append(Line(number, plain, indent, apart))
        else:
            lines.append(_line(number, plain, indent, apart))
        begun = begun or bool(labels.NUMBERED.match(lines[-1].text)) or "?" in plain[-1:]
        place, apart = (end or place) + 1, False
    return lines


def _is_comment(plain: str, indent: int, apart: bool, below: list[str]) -> bool:
    """In code that has no fence, a # starts no heading."""
    if not plain.startswith("# ") or labels.NUMBERED.match(plain[2:]):
        return False
    return bool(CODE.match("".join(below))) or (indent > 1 and not apart)


def _closing(raws: list[str], start: int, fence: str) -> int | None:
    later = range(start + 1, min(start + MOST_BLOCK_LINES, len(raws)))
    return next((n for n in later if raws[n].strip() == fence), None)


def _wraps_questions(fence: re.Match[str], inside: list[str], begun: bool) -> bool:
    """Chatbots put a whole quiz in a fence, as if it were code."""
    if fence["before"] or fence["language"].lower() not in PROSE:
        return False
    texts = [raw.strip("#* \t") for raw in inside]
    numbered = any(map(labels.NUMBERED.match, texts))
    return (numbered and not begun) or (
        any(map(labels.is_first_option, texts)) and (numbered or not begun)
    )


def _line(number: int, plain: str, indent: int, apart: bool) -> Line:
    heading = HEADING.match(plain)
    line = Line(number, "", indent, apart, heading=bool(heading))
    plain = plain[heading.end() if heading else 0 :]
    hidden = masked(plain)
    for found in reversed([p for p in PICTURE.finditer(plain) if hidden[p.start()] == "!"]):
        source = (found["src"] or found["name"] or "").strip()
        line.pictures.insert(0, picture_at(source, found["alt"], {}))
        plain = f"{plain[: found.start()].rstrip()} {plain[found.end() :].lstrip()}".strip()
    start = 0
    for bold in BOLD.finditer(masked(plain)):
        line.add(plain[start : bold.start()], [])
        line.add(plain[bold.start(1) : bold.end(1)], ["bold"])
        start = bold.end()
    line.add(plain[start:], [])
    return line
