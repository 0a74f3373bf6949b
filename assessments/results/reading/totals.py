"""Rows of totals and averages, which someone has added to a sheet of people."""

import re
from collections.abc import Callable, Collection

from config.files.tables import SUMS, TOTAL, Row

LABEL = re.compile(
    rf"((class|group|overall|column) )?({TOTAL.pattern}|avg|averages|median"
    r"|media|totale|totaal|st(andar)?d\.? ?dev(iation)?|sd|(number|%|percent) (correct|right))"
    r"( (score|mark|points|correct|right|responses)s?)?( ?\(.*\))?[:：. ]*",
    re.I,
)
FIGURE = re.compile(r"[\d\s.,%٫٬٪/-]+|#\S+|=.+")
WHOLE = re.compile(r"-?\d{1,15}")


def total_lines(
    rows: list[Row],
    is_answer: Callable[[int, str], bool],
    stamps: Collection[int],
    others: Collection[int],
) -> list[int]:
    """The lines at the foot that are totals, and any above that say “Total” or “Subtotal”.

    `others` are the columns that hold no answer, and `stamps` those of them with an id or a time.
    """
    rows = [row for row in rows if any(row.cells)]
    lines = {row.line for row in rows if re.search(SUMS, _label(row, is_answer), re.I)}
    rows = [row for row in rows if row.line not in lines]
    while len(rows) > 1 and (_label(rows[-1], is_answer) or _is_unlabelled(rows, stamps, others)):
        lines.add(rows.pop().line)
    return sorted(lines)


def _label(row: Row, is_answer: Callable[[int, str], bool]) -> str:
    """A label such as “Average” counts only if it is no valid answer, and the rest are figures."""
    place, first = next((n, cell) for n, cell in enumerate(row.cells) if cell)
    if not LABEL.fullmatch(first) or is_answer(place, first):
        return ""
    return first if all(FIGURE.fullmatch(cell) for cell in row.cells[place + 1 :] if cell) else ""


def _is_unlabelled(rows: list[Row], stamps: Collection[int], others: Collection[int]) -> bool:
    """The last has only figures, and lacks the id or time that all others have, or is their sum."""
    *above, last = rows
    if not all(FIGURE.fullmatch(cell) for cell in last.cells if cell):
        return False
    lacking = {n for n in others if not last.cells[n] and all(row.cells[n] for row in above)}
    if stamps and lacking >= set(stamps):
        return True
    return (
        bool(lacking)
        and len(above) > 1
        and all(
            str(sum(int(row.cells[n]) for row in above if WHOLE.fullmatch(row.cells[n]))) == cell
            for n, cell in enumerate(last.cells)
            if cell
        )
    )
