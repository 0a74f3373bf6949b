"""Plain values from the YAML parser's events, within the limits of a plan file."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from config.files.text import MAX_BYTES

MAX_DEPTH = 20
MAX_VALUES = 400_000
TOO_DEEP = f"This is nested more than {MAX_DEPTH} levels deep."

# Under any other key, a bare `null` is what a program writes for “nothing”.
WORDING = ("text", "name", "description", "answer", "match", "back", "is", "isNot")

Path = tuple[str | int, ...]


class Unreadable(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True)
class _Anchored:
    value: Any
    values: int
    characters: int
    depth: int


class Builder:
    """Counts as it goes, so that a vast file is refused early.

    An alias counts as all that it stands for, since whatever reads the values will unfold it.
    """

    def __init__(self, events: Iterator[Any], lines: dict[Path, int]) -> None:
        self.events, self.lines = events, lines
        self.anchors: dict[str, _Anchored] = {}
        self.values = self.characters = self.deepest = 0
        self.has_aliases = False

    def document(self) -> Any:
        next(self.events)
        if isinstance(next(self.events), yaml.StreamEndEvent):
            return None
        value = self._value(next(self.events), ())
        next(self.events)
        if isinstance(following := next(self.events), yaml.DocumentStartEvent):
            raise Unreadable(_line_of(following), "A plan file holds one plan: remove the “---”.")
        return value

    def _value(self, event: Any, path: Path) -> Any:
        if path not in self.lines:
            self.lines[path] = _line_of(event)
        if isinstance(event, yaml.AliasEvent):
            return self._aliased(event, len(path))
        if event.anchor is None:
            return self._written(event, path)
        values, characters, deepest = self.values, self.characters, self.deepest
        self.deepest = len(path)
        value = self._written(event, path)
        self.anchors[event.anchor] = _Anchored(
            value, self.values - values, self.characters - characters, self.deepest - len(path)
        )
        self.deepest = max(self.deepest, deepest)
        return value

    def _written(self, event: Any, path: Path) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            self._count(event, 1, len(event.value), len(path))
            if event.style in ("|", ">"):
                self.lines[*path, "text"] = _line_of(event) + 1
            return event.value
        self._count(event, 1, 0, len(path) + 1)
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(path)
        items: list[Any] = []
        while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
            items.append(self._value(item, (*path, len(items))))
        return items

    def _mapping(self, path: Path) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        while not isinstance(named := next(self.events), yaml.MappingEndEvent):
            key = self._key(named)
            if key in own:
                raise Unreadable(_line_of(named), f"“{key}” is given twice here. Keep one.")
            place, event = (*path, key), next(self.events)
            self.lines[place] = _line_of(named)
            value = self._value(event, place)
            if value in ("null", "~") and not getattr(event, "style", "") and key not in WORDING:
                value = ""
            if key == "<<" and isinstance(value, dict):
                merged |= value
            else:
                own[key] = value
        return merged | own if merged else own

    def _key(self, event: Any) -> str:
        is_alias = isinstance(event, yaml.AliasEvent)
        key = self._aliased(event, 0) if is_alias else getattr(event, "value", None)
        if not isinstance(key, str):
            message = "A text that starts with { or [ needs quotes around it."
            raise Unreadable(_line_of(event), message)
        if event.anchor and not is_alias:
            self.anchors[event.anchor] = _Anchored(key, 1, len(key), 0)
        return key

    def _aliased(self, event: Any, depth: int) -> Any:
        if event.anchor not in self.anchors:
            message = f"No finished value above is marked “&{event.anchor[:60]}”."
            raise Unreadable(
                _line_of(event), f"{message} Put quotes around a text that starts with *."
            )
        anchored, self.has_aliases = self.anchors[event.anchor], True
        self._count(event, anchored.values, anchored.characters, depth + anchored.depth)
        return anchored.value

    def _count(self, event: Any, values: int, characters: int, depth: int) -> None:
        self.values += values
        self.characters += characters
        if depth > self.deepest:
            self.deepest = depth
        if depth > MAX_DEPTH:
            raise Unreadable(_line_of(event), TOO_DEEP)
        if self.values > MAX_VALUES or self.characters > MAX_BYTES:
            many = self.values > MAX_VALUES
            most = f"{MAX_VALUES:,} values" if many else f"{MAX_BYTES // 2**20} MB"
            how = ", with its aliases written out" if self.has_aliases else ""
            raise Unreadable(_line_of(event), f"A plan file may hold {most} at most{how}.")


def _line_of(event: Any) -> int:
    return int(event.start_mark.line) + 1
