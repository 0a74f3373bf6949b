"""One language's translations, lined up with the texts that the plan has now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate

from rapidfuzz import fuzz, process

from assessments import wording
from assessments.document.document import Document
from assessments.document.languages import Table, name_of
from assessments.document.translating import Phrase, Place, phrases_in
from assessments.document.values import Words
from planner.draft.fingerprints import fingerprint
from planner.translating.faults import fault_in, needs_translating
from planner.translating.places import order_of

ALIKE = 65  # out of 100, for one text to be taken as a rewording of another
MOST_COMPARED = 4_000_000  # pairs; later texts get their turn as the first are translated


@dataclass(frozen=True)
class Row:
    own: str
    words: Words
    place: Place  # of its first use
    given: str  # by the author, or a model
    standard: str

    @property
    def id(self) -> str:
        return fingerprint(self.own)[:10]

    @cached_property
    def fault(self) -> str:
        return self.given and fault_in(self.own, self.given, self.words)

    @property
    def shown(self) -> str:
        """What respondents get in place of the plan's own text. Empty if they get that."""
        return self.given if self.given and not self.fault else self.standard

    @property
    def is_missing(self) -> bool:
        return not (self.given or self.standard)


@dataclass(frozen=True)
class Sheet:
    language: str
    rows: list[Row]
    unused: Table  # translations of texts that the plan no longer has

    @property
    def name(self) -> str:
        return name_of(self.language)

    @property
    def table(self) -> Table:
        return {row.own: row.shown for row in self.rows if row.shown}

    @property
    def missing(self) -> list[Row]:
        return [row for row in self.rows if row.is_missing]

    @property
    def faulty(self) -> list[Row]:
        return [row for row in self.rows if row.fault]

    @property
    def done(self) -> int:
        return len(self.rows) - len(self.missing) - len(self.faulty)

    @cached_property
    def outdated(self) -> dict[str, tuple[str, str]]:
        """For a missing text that looks like a rewording: the earlier one and its translation."""
        pairs = _rewordings(tuple(row.own for row in self.missing), tuple(self.unused))
        return {own: (earlier, self.unused[earlier]) for own, earlier in pairs}


@lru_cache(maxsize=64)
def _rewordings(texts: tuple[str, ...], earlier: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """Cached, since it compares every pair and each of the editor's pages asks."""
    return tuple(
        (text, match[0])
        for text in texts[: MOST_COMPARED // max(len(earlier), 1)]
        if (match := process.extractOne(text, earlier, scorer=fuzz.ratio, score_cutoff=ALIKE))
    )


def sheets_for(document: Document, translations: Mapping[str, Table]) -> list[Sheet]:
    """One for each language other than the document's own."""
    others = sorted(translations.keys() - {document.language})
    in_order = sorted(phrases_in(document), key=lambda p: order_of(p.place)) if others else []
    phrases = _distinct(in_order)
    wanted = {own for own in phrases if needs_translating(own)}
    sheets = []
    for language in others:
        table = translations[language]
        standard = wording.standard_translations(document.language, language)
        rows = [
            Row(own, phrase.words, phrase.place, table.get(own, ""), standard.get(own, ""))
            for own, phrase in phrases.items()
            if own in wanted or own in table
        ]
        unused = {own: text for own, text in table.items() if own not in phrases}
        sheets.append(Sheet(language, rows, unused))
    return sheets


def _distinct(phrases: list[Phrase]) -> dict[str, Phrase]:
    """A text that is used twice has one translation, which must fit the smaller place."""
    found: dict[str, Phrase] = {}
    for phrase in phrases:
        first = found.setdefault(phrase.text, phrase)
        if phrase.words.longest < first.words.longest:
            found[phrase.text] = replace(first, words=phrase.words)
    return found


def first_within(rows: Sequence[Row], characters: int) -> list[Row]:
    """As many as fit, but at least one."""
    sizes = accumulate(len(row.own) for row in rows)
    return [row for row, size in zip(rows, sizes, strict=True) if size <= characters] or [*rows[:1]]
