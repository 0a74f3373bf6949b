"""Which column holds which question: by id, then by wording, and last by a guess that is told."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from assessments.document.document import Document
from assessments.document.values import fold
from assessments.questions import type_of
from assessments.questions.options import OTHER
from assessments.results.reading import details
from assessments.results.reading.headings import Heading, Table
from assessments.results.reading.targets import SELECTED, Target, box_key, targets_of
from assessments.results.reading.wording import OTHER_LABEL, loose, unnumbered

ALIKE = 90  # of 100, by rapidfuzz
SHORTEST_START = 12  # characters of a wording that was cut short, or added to
FIGURE = re.compile(r"[\d+*/<=>^-]")
REPEAT = re.compile(r"(.+?)(?: ?\(?\d\)?|\.\d)", re.S)  # as Excel numbers a repeated heading


class Matching:
    """For each column, `keys` has a target's key, a detail's key or nothing."""

    def __init__(self, document: Document, table: Table) -> None:
        self.headings, self.targets = table.headings, targets_of(document)
        self.keys = [""] * len(self.headings)
        self.doubts: dict[int, str] = {}  # why a column's match is not certain
        self.repeated: list[str] = []  # the keys of targets that several columns could be
        self.marking = details.marking_columns(self.headings)
        self._repeats = _repeats(self.headings)
        self._find_questions()
        self._find_details(table)

    def _find_questions(self) -> None:
        self._pair(lambda heading: [heading.text] * (not heading.code), lambda target: [target.key])
        self._pair(
            lambda h: [(fold(h.code), loose(h.bare))],
            lambda t: [(fold(code), loose(words)) for code in t.codes for words in t.wordings],
        )
        self._pair(self._texts, lambda target: target.wordings)
        self._pair(lambda h: map(fold, self._texts(h)), lambda target: map(fold, target.wordings))
        self._pair(self._loose_texts, _loose_wordings)
        self._pair(_code_alone, lambda target: map(fold, target.codes[:3]))
        self._pair(self._loose_texts, lambda t: [loose(t.part)] if t.question.rows else [])
        self._find_spread_options()
        self._find_others()
        self._find_rows_of_other_grids()
        self._find_alike()
        by_place = "it has only a number, which is taken for its place in the question"
        self._pair(_code_alone, lambda target: map(fold, target.codes), by_place)
        reworded = "its code fits, but its wording does not"
        self._pair(lambda h: [fold(h.code)], lambda target: map(fold, target.codes), reworded)

    @property
    def by_ids(self) -> bool:
        """Whether the file was made for Formwright, so that its other columns are no surprise."""
        own = {target.key for target in self.targets}
        pairs = zip(self.headings, self.keys, strict=True)
        found = [fold(heading.text) == fold(key) for heading, key in pairs if key in own]
        return bool(found) and all(found)

    def _free_columns(self) -> list[int]:
        """A service's own “Name” gives way to a later one, which is a question."""
        repeated = set(self._repeats.values())
        return [
            place
            for place, heading in enumerate(self.headings)
            if not self.keys[place]
            and not (heading.text in repeated and details.detail_in(heading))
        ]

    def _free_targets(self) -> list[Target]:
        taken = {*self.keys, *self.repeated}
        return [target for target in self.targets if target.key not in taken]

    def _texts(self, heading: Heading) -> list[str]:
        return [heading.text, heading.bare, self._repeats.get(heading.text, "")]

    def _loose_texts(self, heading: Heading) -> Iterable[str]:
        return map(loose, self._texts(heading))

    def _pair(
        self,
        of_column: Callable[[Heading], Iterable[Hashable]],
        of_target: Callable[[Target], Iterable[Hashable]],
        doubt: str = "",
    ) -> None:
        """Pairs the columns and targets that go by one name, if there are as many of each."""
        columns, targets = defaultdict(list), defaultdict(list)
        for target in self._free_targets():
            for name in dict.fromkeys(filter(None, of_target(target))):
                targets[name].append(target.key)
        for place in self._free_columns():
            if name := next(
                (name for name in of_column(self.headings[place]) if name in targets), None
            ):
                columns[name].append(place)
        taken = set(self.keys)
        for name, places in columns.items():
            keys = [key for key in targets[name] if key not in taken]
            if len(places) > len(keys):  # then “Item 12” is no repeat of “Item 1”
                texts = {place: self.headings[place].text for place in places}
                places = [n for n, text in texts.items() if self._repeats.get(text, text) == text]
            if len(places) > len(keys):
                self.repeated += keys
            elif len(places) == len(keys):
                taken.update(keys)
                in_order = "several have this wording, and they are taken in order"
                for place, key in zip(places, keys, strict=True):
                    self._take(place, key, in_order if len(keys) > 1 else doubt)

    def _take(self, place: int, key: str, doubt: str = "") -> None:
        self.keys[place] = key
        if doubt:
            self.doubts[place] = doubt

    def _find_spread_options(self) -> None:
        """SurveyMonkey can give a single choice a column for each option, and fill one."""
        spread = defaultdict(list)
        for target in self._free_targets():
            question_type = type_of(target.question)
            if (question_type.picks_one and not target.part) or question_type.has_rows:
                for option in target.question.options:
                    spread[loose(f"{target.wordings[0]} {option.text}")].append(target.key)
        for place in self._free_columns():
            if len(keys := spread[loose(self.headings[place].bare)]) == 1:
                self._take(place, keys[0])

    def _find_others(self) -> None:
        for place in self._free_columns():
            text = self.headings[place].bare.replace(SELECTED, "").removesuffix(" - Text")
            stem, _, part = text.removesuffix("]").rpartition(" [" if text.endswith("]") else " - ")
            keys = [
                target.key
                for target in (self.targets if OTHER_LABEL.fullmatch(part) else ())
                if target.key == box_key(target.question, OTHER)
                and loose(target.question.text) == loose(stem)
            ]
            if len(keys) == 1:
                self._take(place, keys[0])

    def _find_rows_of_other_grids(self) -> None:
        """A service's grid may hold what the plan asks one by one, or under other wording."""
        marking = {self.headings[place] for place in self.marking}

        def row(heading: Heading) -> list[str]:
            return [] if heading in marking else [loose(unnumbered(heading.part))]

        self._pair(row, lambda target: [] if target.part else [loose(target.question.text)])
        reworded = "its row fits, but its question is worded otherwise"
        self._pair(row, lambda t: [loose(t.part)] if t.question.rows else [], reworded)

    def _find_alike(self) -> None:
        """Only where a column and a target are like each other and like nothing else."""
        taken = set(self.keys)
        begun = {target.question.id for target in self.targets if target.key in taken}
        targets = [t for t in self._free_targets() if t.part or t.question.id not in begun]
        wordings = {t.key: loose(t.wordings[0]) for t in targets if t.question.id not in taken}
        wholes = {target.key for target in targets if not target.part}
        found = {}
        for place in set(self._free_columns()) - self.marking:
            text = loose(self.headings[place].bare)
            keys = _alike(text, wordings)
            found[place] = [key for key in keys if key in wholes] or keys
        claims = Counter(key for keys in found.values() for key in keys)
        for place, keys in found.items():
            if len(keys) == 1 and claims[keys[0]] == 1:
                self._take(place, keys[0], "its wording is close, but not the same")

    def _find_details(self, table: Table) -> None:
        """Of several columns for one detail, the first with anything in it is taken."""
        for place, heading in enumerate(self.headings):
            key = details.detail_in(heading)
            if key and not self.keys[place] and key not in self.keys:
                filled = any("".join(row.cells[place : place + 1]).strip() for row in table.rows)
                self.keys[place] = key if filled else ""


def _repeats(headings: Sequence[Heading]) -> dict[str, str]:
    """The headings that repeat an earlier one, such as “Why?2”, and the one that each repeats."""
    seen, repeats = set(), {}
    for text in (heading.text for heading in headings):
        numbered = REPEAT.fullmatch(text)
        if text in seen or (numbered and numbered[1] in seen):
            repeats[text] = text if text in seen or not numbered else numbered[1]
        seen.add(text)
    return repeats


def _code_alone(heading: Heading) -> list[str]:
    return [] if heading.code else [fold(heading.text)]


def _loose_wordings(target: Target) -> list[str]:
    return [loose(text) for wording in target.wordings for text in (wording, unnumbered(wording))]


def _alike(text: str, wordings: dict[str, str]) -> list[str]:
    """The keys of the wordings that start as it does, or that are close and have its figures."""
    from rapidfuzz import fuzz, process

    figures = FIGURE.findall(text)
    scored = process.extract(text, wordings, scorer=fuzz.ratio, score_cutoff=ALIKE, limit=None)
    alike = {key: FIGURE.findall(wording) == figures for wording, _, key in scored}
    for key, wording in wordings.items() if len(text) >= SHORTEST_START else ():
        if wording.startswith(text) or text.startswith(wording):
            shorter, longer = sorted((text, wording), key=len)
            if len(shorter) >= SHORTEST_START:
                alike[key] = not (shorter[-1] + longer[len(shorter) :][:1]).isdecimal()
    return [key for key, is_alike in alike.items() if is_alike]
