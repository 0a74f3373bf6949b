"""The numbers and letters that Word shows before paragraphs, but does not store in them."""

import re
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
ROMAN = {"c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}

Node = Any  # an lxml element


def value(node: Node, *path: str) -> str | None:
    """The `w:val` at the end of a path: "" if that has none, and None if there is no such path."""
    for name in path:  # several times as quick as `find`
        node = None if node is None else next(node.iterchildren(W + name), None)
    return None if node is None else str(node.get(f"{W}val", ""))


def whole(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch("[0-9]{1,4}", text) else default


class Numbering:
    def __init__(self, root: Node) -> None:
        nodes = [] if root is None else list(root)
        self.lists = {n.get(f"{W}numId"): n for n in nodes if n.tag == f"{W}num"}
        self.patterns = {n.get(f"{W}abstractNumId"): n for n in nodes if n.tag == f"{W}abstractNum"}
        self.counts: dict[str, dict[int, int]] = {}  # lists of one pattern count together
        self.begun: set[tuple[str, int]] = set()

    def label(self, list_id: str, depth: int) -> str:
        """The next label in this list."""
        level = self._level(list_id, depth)
        if level is None:
            return ""
        counts = self.counts.setdefault(value(self.lists[list_id], "abstractNumId") or "", {})
        restart = value(self._override(list_id, depth), "startOverride")
        start = whole(restart or value(level, "start"), 1)
        fresh = restart is not None and (list_id, depth) not in self.begun
        counts[depth] = start if fresh or depth not in counts else counts[depth] + 1
        self.begun.add((list_id, depth))
        for deeper in [other for other in counts if other > depth]:
            del counts[deeper]
        if value(level, "numFmt") == "bullet":
            return "•" if (value(level, "lvlText") or "").strip() else ""

        def shown(match: re.Match[str]) -> str:
            own = int(match[1]) - 1
            return _written(counts.get(own, 1), value(self._level(list_id, own), "numFmt") or "")

        label = re.sub(r"%([1-9])", shown, value(level, "lvlText") or "").strip()
        return f"{label}." if label.isalnum() else label

    def _override(self, list_id: str, depth: int) -> Node:
        return self.lists[list_id].find(f"{W}lvlOverride[@{W}ilvl='{depth}']")

    def _level(self, list_id: str, depth: int) -> Node:
        if list_id not in self.lists:
            return None
        override = self._override(list_id, depth)
        if override is not None and override.find(f"{W}lvl") is not None:
            return override.find(f"{W}lvl")
        pattern = self.patterns.get(value(self.lists[list_id], "abstractNumId"))
        if link := value(pattern, "numStyleLink"):
            linked = (p for p in self.patterns.values() if value(p, "styleLink") == link)
            pattern = next(linked, None)
        return None if pattern is None else pattern.find(f"{W}lvl[@{W}ilvl='{depth}']")


def _written(number: int, form: str) -> str:
    if form.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26)
    elif form.endswith("Roman"):
        text = ""
        for letters, worth in ROMAN.items():
            count, number = divmod(number, worth)
            text += letters * count
    else:
        text = "" if form == "none" else str(number)
    return text.upper() if form.startswith("upper") else text
