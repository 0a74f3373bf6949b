"""A sheet's rows in a file, by which any number of them reach a child process."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class SpooledRows:
    path: Path

    @classmethod
    def of(cls, rows: Iterable[list[str]], path: Path) -> Self:
        with path.open("w", encoding="ascii") as lines:
            lines.writelines(f"{json.dumps(row)}\n" for row in rows)
        return cls(path)

    def __iter__(self) -> Iterator[list[str]]:
        with self.path.open(encoding="ascii") as lines:
            yield from map(json.loads, lines)
