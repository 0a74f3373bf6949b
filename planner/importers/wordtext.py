"""A Word paragraph as the lines that a reader of it sees."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from planner.importers import labels
from planner.importers.batch import GAP, Picture
from planner.importers.equations import M, equations_in
from planner.importers.lines import FRAME, Line
from planner.importers.markup import raised
from planner.importers.wordlimits import check_line
from planner.importers.wordlists import Node, Numbering, W, value, whole

R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
UNSHOWN = {f"{W}{name}" for name in ("del", "moveFrom", "pPr", "sdtPr")}
CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
WINGDINGS = {"FC": "✓", "FE": "☑", "FD": "☒", "A8": "☐", "6F": "☐", "71": "☐", "E0": "→"}
STYLES = {"b": "bold", "highlight": "highlight", "u": "underline", "i": "italic", "color": "colour"}
CODE_FACE = re.compile(
    r"courier|consol[ae]|\bmono\b|menlo|monaco|\bcode\b|typewriter|cascadia", re.I
)
CODE_STYLE = re.compile(r"\bcode|code\b|preformatted|verbatim|listing|macro text", re.I)
# What the Symbol font draws for each character.
SYMBOL = dict(
    zip(
        "abcdefghijklmnopqrstuvwxyzDFGLPQSWXY-£¥¬®°±³´µ¸¹º»×ÖÞåò",
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζΔΦΓΛΠΘΣΩΞΨ−≤∞←→°±≥×∝÷≠≡≈·√⇒∑∫",
        strict=True,
    )
)
PRIVATE = re.compile("[\uf000-\uf0ff]")  # where symbol fonts keep their characters
OFF = (None, "0", "false", "none", "auto", "000000", "FFFFFF", "white")


def name_of(node: Node) -> str:
    return str(node.tag).rpartition("}")[2]


@dataclass(frozen=True)
class Look:
    """A run's formatting, with all that it inherits."""

    styles: frozenset[str]
    face: str
    is_hidden: bool
    is_struck: bool
    is_code: bool
    script: str  # "sup", "sub" or nothing

    @classmethod
    def of(cls, sources: list[Node]) -> "Look":
        script = (_first(sources, "rPr", "vertAlign") or "")[:3]
        return cls(
            frozenset(_styles_of(sources[0], sources)),
            _face(sources),
            is_hidden=_first(sources, "rPr", "vanish") not in OFF,
            is_struck=_first(sources, "rPr", "strike") not in OFF,
            is_code=_looks_like_code(sources),
            script=script if script in ("sup", "sub") else "",
        )


class Paragraphs:
    """Reads a document's paragraphs in order, since each number depends on those before."""

    def __init__(self, document: Any) -> None:
        self.parts = document.part.related_parts
        numbering = (p for p in self.parts.values() if p.partname.endswith("/numbering.xml"))
        self.numbering = Numbering(next((part.element for part in numbering), None))
        self.styles = {style.get(f"{W}styleId"): style for style in document.styles.element}
        self.count = 0
        self.looks: dict[Hashable, Look] = {}
        self.equations = equations_in(document.element.body)
        self.is_typewritten = self._is_typewritten(document.element.body)

    def _is_typewritten(self, body: Node) -> bool:
        """Whether even its first question looks like code, so that such a look marks no code."""
        worded = [p for p in islice(body.iter(f"{W}p"), 200) if _words_of(p).strip()]
        numbered = (
            p
            for p in worded
            if labels.NUMBERED.match(_words_of(p)) or value(p, "pPr", "numPr", "numId")
        )
        first = next(numbered, worded[0] if worded else None)
        if first is None:
            return False
        inherited = self._inherited(value(first, "pPr", "pStyle"))
        runs = (run for run in first.iter(f"{W}r") if _words_of(run).strip())
        return all(_looks_like_code([run, *inherited]) for run in runs)

    def lines(self, paragraph: Node) -> list[Line]:
        """The paragraph's lines that are not empty, numbered as if no paragraph wrapped."""
        sources = [paragraph, *self._inherited(value(paragraph, "pPr", "pStyle"))]
        list_id = _first(sources, "pPr", "numPr", "numId")
        depth = whole(_first(sources, "pPr", "numPr", "ilvl"), 0)
        label = self.numbering.label(list_id, depth) if list_id else ""
        names = " ".join(value(style, "name") or "" for style in sources[1:]).lower()
        line = Line(0, f"{label} " if label else "", 4 * depth, listed=bool(label))
        line.heading = bool(re.search(r"\b(heading \d|title)\b", names))
        lines = [line]
        for run in _runs(paragraph):
            if run.tag == f"{M}oMath":
                self._add_equation(run, lines[-1])
            else:
                self._add(run, lines, sources[1:])
            check_line(lines[-1].text)
        for line in lines:
            self.count += 1
            line.respell("sup", lambda _, text, __: _script(text, "sup"))
            line.respell("sub", lambda _, text, __: _script(text, "sub"))
            line.respell("equation", _delimited)
            margin = len(line.text) - len(line.text.lstrip())
            line.number = self.count
            line.indent += len(line.text[:margin].expandtabs(4))
            is_code = "code" in line.styles and "code" in line.styles_of()
            if is_code:
                left = paragraph.find(f"{W}pPr/{W}ind")
                line.indent += 0 if left is None else whole(left.get(f"{W}left"), 0) // 180
            is_rule = FRAME.fullmatch(line.text.strip()) and not is_code
            line.text = "" if is_rule else line.text.strip()
            line.styles = {name: own >> margin for name, own in line.styles.items()}
        return [line for line in lines if line.text or line.pictures or line.notes]

    def _inherited(self, style_id: str | None) -> list[Node]:
        chain: list[Node] = []
        while style_id and style_id in self.styles and len(chain) < 10:
            chain.append(self.styles[style_id])
            style_id = value(chain[-1], "basedOn")
        return chain

    def _add_equation(self, equation: Node, line: Line) -> None:
        tex = self.equations.get(equation)
        if tex:
            line.add(tex, ["equation"])
        elif words := "".join(text.text or "" for text in equation.iter(f"{M}t")).strip():
            line.text += words
            line.notes.append("An equation could not be read, and has lost its layout. Retype it.")

    def _look(self, run: Node, inherited: list[Node]) -> Look:
        """Most runs look like an earlier one, and working a look out is slow."""
        own = [(n.tag, *n.items()) for group in run.iterchildren(f"{W}rPr") for n in group]
        key = (*inherited[:1], *own)
        if key not in self.looks:
            styled = self._inherited(value(run, "rPr", "rStyle"))
            self.looks[key] = Look.of([run, *styled, *inherited])
        return self.looks[key]

    def _add(self, run: Node, lines: list[Line], inherited: list[Node]) -> None:
        look = self._look(run, inherited)
        if look.is_hidden:
            if "".join(run.itertext()).strip():
                lines[-1].notes.append("Hidden text is left out.")
            return
        if look.is_struck:
            lines[-1].notes.append("Words that were struck through are kept as plain words.")
        styles = set(look.styles)
        text = "".join([self._text(node, lines[-1], look.face) for node in run])
        if "underline" in styles and re.fullmatch(r"[ \xa0]{3,}|[^\S\t]*\t\s*", text):
            text, styles = GAP, set()
        if look.face == "Symbol":
            text = "".join(SYMBOL.get(char, char) for char in text)
        elif look.is_code and not self.is_typewritten:
            styles.add("code")
        if look.script:
            styles.add(look.script)
        for place, part in enumerate(text.split("\n")):
            if place:
                lines.append(Line(0, "", lines[0].indent))
            lines[-1].add(part, styles)

    def _text(self, node: Node, line: Line, face: str) -> str:
        name = name_of(node)
        if name == "t":
            return PRIVATE.sub(lambda m: _symbol(f"{ord(m[0]):X}", face, line), node.text or "")
        if name == "sym":
            return _symbol(node.get(f"{W}char", ""), node.get(f"{W}font", ""), line)
        if name == "object" and any("Equation" in n.get("ProgID", "") for n in node):
            line.notes.append("An equation from MathType or the old editor is left out. Retype it.")
            return "�"
        if name in ("drawing", "pict", "object", "AlternateContent"):
            self._draw(node[0] if name == "AlternateContent" and len(node) else node, line)
        elif name in ("footnoteReference", "endnoteReference"):
            line.notes.append("A footnote is left out.")
        return CHARACTERS.get(name, "")

    def _draw(self, node: Node, line: Line) -> None:
        about: Node = next((n for n in node.iter() if name_of(n) in ("docPr", "shape")), {})
        alt = about.get("descr") or about.get("alt") or ""
        images = [n for n in node.iter() if name_of(n) in ("blip", "imagedata")]
        for image in images:
            part = self.parts.get(image.get(f"{R}embed") or image.get(f"{R}id"))
            name = part.partname.filename if part else about.get("name", "a linked picture")
            line.pictures.append(Picture(name, " ".join(alt.split()), part.blob if part else b""))
        if words := " ".join(text.text or "" for text in node.iter(f"{W}t")).strip():
            line.notes.append(f"A text box is left out: “{words[:80]}”.")
        elif not images:
            line.notes.append("A drawing or chart is left out.")


def _styles_of(run: Node, sources: list[Node]) -> set[str]:
    styles = {name for tag, name in STYLES.items() if _first(sources, "rPr", tag) not in OFF}
    shading = run.find(f"{W}rPr/{W}shd")
    fill = "auto" if shading is None else shading.get(f"{W}fill", "auto")
    return styles if fill.upper() in ("AUTO", "FFFFFF") else styles | {"highlight"}


def _words_of(node: Node) -> str:
    return "".join(text.text or "" for text in node.iter(f"{W}t"))


def _face(sources: list[Node]) -> str:
    fonts = (node.find(f"{W}rPr/{W}rFonts") for node in sources)
    return next((f.get(f"{W}ascii") for f in fonts if f is not None and f.get(f"{W}ascii")), "")


def _looks_like_code(sources: list[Node]) -> bool:
    names = " ".join(value(style, "name") or "" for style in sources[1:])
    return bool(CODE_FACE.search(_face(sources)) or CODE_STYLE.search(names))


def _script(text: str, how: str) -> str:
    """Raised or lowered characters where there are such, and otherwise a formula."""
    plain, core = raised(text, how), text.strip()
    if not plain.lstrip().startswith(("^", "_")) or re.search(r"[\\{}$%#&^_~]", core):
        return plain
    return text.replace(core, rf"\({{}}{plain.lstrip()[0]}{{\text{{{core}}}}}\)")


def _delimited(before: str, tex: str, after: str) -> str:
    """Dollar signs would be misread beside a price, or touching a word or a number."""
    is_crowded = "$" in before + tex + after or before[-1:].isalnum() or after[:1].isalnum()
    return rf"\({tex}\)" if is_crowded else f"${tex}$"


def _symbol(code: str, face: str, line: Line) -> str:
    code = code.upper()[-2:]
    if face == "Symbol" and re.fullmatch("[0-9A-F]{2}", code):
        char = chr(int(code, 16))
        symbol = SYMBOL.get(char, char if char in " 0123456789()+,./<=>[]" else None)
    else:
        symbol = WINGDINGS.get(code) if face in ("", "Wingdings") else None
    if symbol is None:
        line.notes.append("A special symbol could not be read, and is shown as �.")
    return symbol or "�"


def _first(sources: list[Node], *path: str) -> str | None:
    return next((found for node in sources if (found := value(node, *path)) is not None), None)


def _runs(node: Node) -> Iterator[Node]:
    """The runs of text, including those in links, fields and insertions, but not deleted ones."""
    for child in node:
        if child.tag in (f"{W}r", f"{M}oMath"):
            yield child
        elif child.tag not in UNSHOWN:
            yield from _runs(child)
