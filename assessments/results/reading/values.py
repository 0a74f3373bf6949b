"""One question's answer from the cells that a service wrote for it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from assessments.document.question import Option, Question
from assessments.document.values import fold
from assessments.questions import type_of
from assessments.questions.base import Answer, BadAnswer
from assessments.questions.options import OTHER, OTHER_PREFIX, option_worded
from assessments.results.reading.codes import SKIPPED, Codes, pieces_of
from assessments.results.reading.moments import MOMENT, UnclearOrder, in_figures, read_moment
from assessments.results.reading.targets import box_key, layout_in, layouts_of
from assessments.results.reading.wording import OTHER_LABEL, loose, quoted

TICKED = {"1", "y", "yes", "true", "x", "on", "checked", "selected", "ja", "oui", "sí", "sì", "sim"}
UNTICKED = {"", "0", "n", "no", "false", "off", "unchecked", "not selected", "nein", "non", "não"}
LABELLED = re.compile(r"\(?(\d+)\)?\s*[-–=:.)]?\s+(\D+)|(\D+?)\s*[-–=:(]\s*(\d+)\)?")  # “5 - Often”

# What is told of cells that were not read as they stand. Each follows a list of those cells.
AS_BLANK = "read as no answer"
AS_OTHER = "not among its options, and read as “Other”"
AS_NEAREST = "read as the option that differs only in punctuation or a number"
AS_ONE = "read as one option, though it could be several"


class AnswerReader:
    """Reads one question in every row. `remarks` gathers the cells that needed a judgement."""

    def __init__(
        self, question: Question, places: Mapping[str, list[int]], rows: Sequence[Sequence[str]]
    ) -> None:
        self.question, self.type = question, type_of(question)
        self.layout = layout_in(question, places)
        self.places = [places.get(key, []) for key in self.layout]
        self.others = places.get(box_key(question, OTHER), [])
        self.columns = [place for group in (*self.places, self.others) for place in group]
        self.given = {place: {row[place] for row in rows} for place in self.columns}
        self.by_box = self.layout in layouts_of(question)[1:2]
        self.codes: Codes = {}
        self.date_order = ""
        self.remarks: dict[str, list[str]] = defaultdict(list)
        self._read: dict[tuple[str, ...], Answer] = {}

    @property
    def picks_given(self) -> set[str]:
        """The cells that name options, whether in words or by code."""
        named = self.type.has_options and not self.by_box
        return {c for group in self.places for n in group for c in self.given[n] if named}

    def read(self, row: Sequence[str]) -> Answer:
        """Raises BadAnswer."""
        cells = tuple(map(row.__getitem__, self.columns))
        if cells not in self._read:
            self._read[cells] = self._with_other(self._answer(row), row)
        return self._read[cells]

    def _answer(self, row: Sequence[str]) -> Answer:
        question = self.question
        if self.by_box:
            boxes = zip(question.options, self.places, strict=True)
            pairs = [(option, place) for option, group in boxes for place in group]
            if self.type.ranks_options:
                return _ranked([(option, row[place]) for option, place in pairs])
            return [o.id for o, place in pairs if self._is_ticked(o, place, row[place])] or None
        cells = [self._plain(_only([row[place] for place in group])) for group in self.places]
        if self.type.ranks_options:
            cells = [";".join(cells)]
        return self.type.from_cells(question, cells)

    def _is_ticked(self, option: Option, place: int, cell: str) -> bool:
        """A box's column holds a yes or a no, or else that box's own wording or number."""
        own = {fold(option.text), str(self.question.options.index(option) + 1)}
        says_yes = any(fold(each) in TICKED - own for each in self.given[place])
        if fold(cell) in TICKED or (
            not says_yes and (fold(cell) in own or loose(cell) == loose(option.text) != "")
        ):
            return True
        if fold(cell) in UNTICKED | SKIPPED:
            return False
        message = "%(text)s does not say whether %(box)s is ticked."
        raise BadAnswer(message, text=quoted(cell), box=quoted(option.text))

    def _plain(self, cell: str) -> str:
        """The cell as Formwright would have written it."""
        question = self.question
        if not cell or self.type.is_text:
            return cell
        if self.codes and fold(cell) not in SKIPPED:
            return ";".join(self.codes.get(piece, piece) for piece in pieces_of(question, cell))
        if option_worded(question, cell):
            parts = cell.split(",") if self.type.lists_picks else []
            if len(parts) > 1 and all(option_worded(question, part) for part in parts):
                self.remarks[AS_ONE].append(cell)
            return cell
        if fold(cell) in SKIPPED and not self._takes(cell):
            self.remarks[AS_BLANK].append(cell)
            return ""
        if self.type.lists_picks:
            return re.sub(r"[^,;\s][^,;]*", lambda piece: self._nearest_option(piece[0]), cell)
        if self.type.has_options:
            return self._nearest_option(cell)
        if self.type.steps and (labelled := _labelled(cell)):
            return labelled[1] or labelled[4]
        is_date = MOMENT.fullmatch(in_figures(cell)) and not self.type.is_numeric
        return self._date(cell) if is_date else cell

    def _takes(self, cell: str) -> bool:
        """Whether it is a number that the question allows, as -99 may be."""
        try:
            return self.type.is_numeric and self.type.from_cells(self.question, [cell]) is not None
        except BadAnswer:
            return False

    def _nearest_option(self, cell: str) -> str:
        options = self.question.options
        if option_worded(self.question, cell):
            return cell
        if self.type.fixed_options and len(options) == 2 and fold(cell) in ("y", "n"):
            return options[fold(cell) == "n"].text
        labelled = None if self.type.lists_picks else _labelled(cell)
        texts = {loose(text) for text in (cell, *(labelled.groups() if labelled else ())) if text}
        texts.add(loose(re.sub(r"(?<=\d)\.0+$", "", cell)))
        nearest = [option.text for option in options if loose(option.text) in texts]
        # With an “other” box, “2 cats” may be someone's own words and not the option “2”.
        if len(nearest) != 1 or (labelled and self.question.other):
            return cell
        self.remarks[AS_NEAREST].append(cell)
        return nearest[0]

    def _date(self, cell: str) -> str:
        try:
            moment = read_moment(cell, self.date_order)
        except UnclearOrder:
            message = "%(text)s could have the day or the month first."
            raise BadAnswer(message, text=quoted(cell)) from None
        if moment and not re.search(r"\d{4}", cell):
            raise BadAnswer("%(text)s needs all four digits of its year.", text=quoted(cell))
        return moment.date().isoformat() if moment else cell

    def _with_other(self, answer: Answer, row: Sequence[str]) -> Answer:
        """Puts in what was typed in an “other” box that has a column of its own."""
        if not self.question.other:
            return answer
        picks = list(answer or ()) if self.type.lists_picks else [answer] * (answer is not None)
        cells = [row[place] for place in self.others]
        cells = [cell for cell in cells if fold(cell) not in {"", "0"} | SKIPPED]
        typed = [c for c in cells if not OTHER_LABEL.fullmatch(c)][-1:] or cells[-1:]
        if typed and (self.type.lists_picks or not isinstance(answer, str)):
            picks = [*(pick for pick in picks if isinstance(pick, str)), {"other": typed[0]}]
        elif picks and isinstance(picks[-1], dict):
            written = "".join(row[place] for group in self.places for place in group)
            if OTHER_PREFIX not in written and not OTHER_LABEL.fullmatch(picks[-1]["other"]):
                self.remarks[AS_OTHER].append(picks[-1]["other"])
        return (picks if self.type.lists_picks else picks[0]) if picks else None


def _labelled(cell: str) -> re.Match[str] | None:
    return LABELLED.fullmatch(" ".join(cell.split()))


def _only(cells: list[str]) -> str:
    filled = list(dict.fromkeys(filter(None, cells)))
    if len(filled) > 1:
        message = "It takes one answer, but has %(text)s and %(more)s."
        raise BadAnswer(message, text=quoted(filled[0]), more=quoted(filled[1]))
    return filled[0] if filled else ""


def _ranked(cells: list[tuple[Option, str]]) -> Answer:
    """From a column for each option, which holds its place."""
    ranks: dict[int, str] = {}
    for option, cell in cells:
        if cell and fold(cell) not in SKIPPED:
            if not re.fullmatch(r"\d{1,3}", cell) or int(cell) in ranks:
                message = "%(text)s is not a place of its own for %(option)s."
                raise BadAnswer(message, text=quoted(cell), option=quoted(option.text))
            ranks[int(cell)] = option.id
    return [ranks[rank] for rank in sorted(ranks)] or None
