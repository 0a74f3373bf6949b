"""One subject's ratings, pooled. Reports and exports read ratings through this alone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from statistics import fmean
from uuid import UUID

from assessments.document.dimension import Dimension
from assessments.document.document import Document
from assessments.flows.rating.averages import Averages
from assessments.flows.rating.ballot import Ballot, ItemKey, Scored
from assessments.flows.rating.closing import floor_of
from assessments.flows.rating.groups import NAMED, group_as_told
from assessments.flows.rating.pooling import (
    ALL_OTHERS,
    Means,
    Pool,
    counted_together,
    means_of,
    pools_of,
    shown_as,
)
from assessments.flows.rating.subject_names import NOBODY, load_about
from assessments.models import Assessment, Round, Subject
from assessments.models.rating import SELF
from assessments.scoring.result import Score, span_in
from assessments.scoring.tally import Span


@dataclass(frozen=True)
class Panel:
    name: str
    document: Document
    floor: int
    pools: dict[Pool, list[Ballot]]
    round: Round | None = None  # for a report, where there has been more than one
    last: "Panel | None" = None  # for a report, the one that it is compared with
    original: Document | None = None  # in the plan's own language, if `document` is translated

    @classmethod
    def of(cls, name: str, document: Document, floor: int, ballots: Sequence[Ballot]) -> "Panel":
        pools = pools_of(Counter(ballot.group for ballot in ballots), floor)
        pooled = {pool: [b for b in ballots if b.group in pool.groups] for pool in pools}
        return cls(name, document, floor, pooled)

    @property
    def own(self) -> list[Ballot]:
        return self.pools.get(Pool(SELF, (SELF,)), [])

    @property
    def others(self) -> list[Ballot]:
        return [b for ballots in self.pools.values() for b in ballots if b.group != SELF]

    @property
    def has_enough(self) -> bool:
        """Whether any anonymous ratings can be shown."""
        return any(pool.name not in NAMED for pool in self.pools)

    @cached_property
    def counted_together(self) -> dict[str, frozenset[str]]:
        """By item, the pools that have no figure of their own for it."""
        return {
            item: counted_together({name: len(own) for name, own in raters.items()}, self.floor)
            for item, raters in self._raters.items()
        }

    def item_means(self, key: ItemKey) -> Means:
        raters = self._raters[key[1]]
        values = {name: [ballot.items[key] for ballot in own] for name, own in raters.items()}
        return means_of(values, self.floor)

    def means(self, value_in: Callable[[Ballot], float | None]) -> Means:
        """Kept for programs written against release 0.1.0. Show people `share_of` instead."""
        values = {
            pool.name: [value for value in map(value_in, ballots) if value is not None]
            for pool, ballots in self.pools.items()
        }
        return means_of(values, self.floor)

    def share_of(self, dimension: Dimension, relation: str = ALL_OTHERS) -> float | None:
        """What the pool of that name gave, or with none all others. None if it is withheld."""
        if relation not in NAMED:
            return self._averages.share(dimension, self._given.get(relation, {}))
        ballots = self.pools.get(Pool(relation, (relation,)), [])
        shares = [share for b in ballots if (share := b.scores.get(dimension.id)) is not None]
        return fmean(shares) if shares else None

    @cached_property
    def _averages(self) -> Averages:
        return Averages(self.document)

    @cached_property
    def _keys(self) -> dict[str, set[ItemKey]]:
        """By item, since one may count in several areas."""
        keys = defaultdict(set)
        for area, terms in self._averages.terms.items():
            for term in terms:
                keys[term.id].add((area, term.id))
        return keys

    @cached_property
    def _raters(self) -> dict[str, dict[str, list[Ballot]]]:
        """By item and pool, those who answered it. They are the same in each of its areas."""
        return {
            item: {
                pool.name: [ballot for ballot in ballots if keys <= ballot.items.keys()]
                for pool, ballots in self.pools.items()
            }
            for item, keys in self._keys.items()
        }

    @cached_property
    def _given(self) -> dict[str, dict[ItemKey, list[float]]]:
        """By pool, and for all others, the answers behind each item's figure if it may have one."""
        given: dict[str, dict[ItemKey, list[float]]] = defaultdict(dict)
        blanks = {
            pool.name: [ballot.blanks for ballot in ballots if ballot.blanks]
            for pool, ballots in self.pools.items()
        }
        for item, raters in self._raters.items():
            figures = shown_as({name: len(own) for name, own in raters.items()}, self.floor)
            for (name, pools), key in product(figures.items(), self._keys[item]):
                answers = [ballot.items[key] for pool in pools for ballot in raters[pool]]
                fixed = [own[key] for pool in pools for own in blanks[pool] if key in own]
                given[name][key] = answers + fixed
        return given

    def score(self, dimension: Dimension, share: float | None) -> Score:
        span, starts = self._spans[dimension.id], tuple(band.start for band in dimension.bands)
        return Score(dimension, None if share is None else span.at(share), span, starts)

    @cached_property
    def _spans(self) -> dict[str, Span]:
        return {d.id: span_in(self.document, d) for d in self.document.scored_dimensions}


def panel_of(subject: Subject) -> Panel:
    """The subject's ratings. Until the subject is readable, only their own is included."""
    return _panel(subject, subject.name, defaultdict(dict))


def panels_for_figures(subjects: Iterable[Subject]) -> Iterator[tuple[Subject, Panel]]:
    """Quicker for many, since they share their documents. The texts lack the subjects' names."""
    scored: dict[UUID, Scored] = defaultdict(dict)
    return ((s, _panel(s, s.name if s.by_link else NOBODY, scored)) for s in subjects)


def _panel(subject: Subject, name: str, scored: dict[UUID, Scored]) -> Panel:
    version_id = subject.closed_under_id or subject.assessment.live_id
    assert version_id
    ratings = [r for r in subject.ratings.all() if subject.readable or r.group == SELF]
    ballots = []
    for rating in ratings:
        seen = load_about(rating.version_id, name)
        group = group_as_told(rating.group, seen.document)
        ballots.append(
            Ballot(group, seen.document, rating.answers, str(rating), seen.number, scored[seen.id])
        )
    floor = floor_of(subject, (r.version_id for r in ratings if r.group != SELF))
    document = load_about(version_id, name).document
    return Panel.of(document.title if subject.by_link else subject.name, document, floor, ballots)


def in_language(panel: Panel, subject: Subject, language: str) -> Panel:
    """The same ratings, with the plan's texts in another of its languages."""
    version_id = subject.closed_under_id or subject.assessment.live_id
    assert version_id
    document = load_about(version_id, subject.name, language).document
    name = document.title if subject.by_link else panel.name
    return replace(panel, name=name, document=document, original=panel.document)


def subjects_in(assessment: Assessment, of: Round | None = None) -> Iterator[Subject]:
    """With their ratings, for `panel_of`. With no round, those of every round."""
    subjects = assessment.subjects.filter(round=of.number) if of else assessment.subjects.all()
    return subjects.order_by("round", "pk").prefetch_related("ratings").iterator(chunk_size=100)
