"""A round's subjects together. It shows only figures that their reports could."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import Any

from django.db.models import Max, Q
from django.http import Http404, QueryDict
from django.utils.translation import gettext as _

from assessments import wording
from assessments.document.question import Question
from assessments.document.translating import translated
from assessments.document.values import find
from assessments.flows.rating.ballot import Ballot
from assessments.flows.rating.changes import Change, change_in
from assessments.flows.rating.findings import findings_in
from assessments.flows.rating.groups import OTHERS, group_label, group_order
from assessments.flows.rating.panel import Panel, panels_for_figures, subjects_in
from assessments.flows.rating.pooling import Pool
from assessments.flows.rating.report import round_name
from assessments.flows.rating.scope import Scope
from assessments.flows.rating.sheet import open_columns, pool_columns
from assessments.flows.rating.statements import comment_questions
from assessments.flows.rating.subject_names import NOBODY, about
from assessments.models import Assessment, Round, Subject
from assessments.models.rating import SELF
from assessments.publishing import every_version, live_document
from assessments.questions import type_of
from assessments.questions.base import Answer, Answers
from assessments.reports.report import figure_of, local_number
from assessments.results.analysis.charts import Tile, known
from assessments.results.analysis.facets import changed_columns
from assessments.results.analysis.report import ACROSS, NOTHING_YET, Grid, GroupReport, Section
from assessments.results.analysis.study import Study
from assessments.results.analysis.tallies import Tally, tallies_of
from assessments.results.privacy import Privacy, Withheld
from assessments.results.sorting import headings_for
from assessments.scoring.columns import Columns, Encoder
from assessments.scoring.result import Score


@dataclass(frozen=True)
class Rated:
    name: str
    raters: int
    scores: dict[str, Score | None]  # by dimension id
    changes: dict[str, Change | None]
    since: Round | None

    @property
    def cells(self) -> list[tuple[str, Score | None, Change | None]]:
        return [
            (figure_of(score) if score else "", score, self.changes.get(key))
            for key, score in self.scores.items()
        ]


@dataclass(frozen=True, kw_only=True)
class RatingsStudy(Study):
    """With what the pages need to offer another scope."""

    scope: Scope
    subjects: list[str]
    relations: dict[str, str]  # labels by pool name

    @property
    def query(self) -> str:
        return self.scope.query


class Together:
    def __init__(
        self, assessment: Assessment, query: QueryDict | None = None, language: str = ""
    ) -> None:
        live = live_document(assessment)
        if live is None or not live.kind.rates_others:
            raise Http404
        self.assessment, self.document = assessment, about(translated(live, language), NOBODY)
        self.scope = Scope.asked(assessment, query or QueryDict(), _latest_read(assessment))
        self._everyone = dict(panels_for_figures(subjects_in(assessment, self.scope.round)))
        self._shown = {
            subject: panel
            for subject, panel in self._everyone.items()
            if self.scope.has_subject(subject) and self._pools(panel)
        }
        self.panels = list(self._shown.values())

    def _pools(self, panel: Panel) -> list[Pool]:
        """Those that are asked for. With no relation, that is all others, if there are enough."""
        if self.scope.relation:
            return list(filter(self.scope.has_pool, panel.pools))
        return [pool for pool in panel.pools if pool.name != SELF and panel.has_enough]

    @cached_property
    def study(self) -> Study:
        people = [
            _open_answers(
                self.document.questions, ballot.document.questions_by_id, ballot.answers, columns
            )
            for panel in self.panels
            for ballot, columns in self._open_ballots(panel)
        ]
        encoder = Encoder()
        everyone = Columns(
            len(people), encoder.encode(self.document.questions, people), encoder.books
        )
        named = (s.name for s, p in self._everyone.items() if self._pools(p) and not s.by_link)
        pools = {pool.name for panel in self._everyone.values() for pool in panel.pools}
        return RatingsStudy(
            self.assessment,
            self.document,
            Privacy.of(self.assessment),
            everyone,
            everyone,
            pooled=True,
            scope=self.scope,
            subjects=sorted({*named, self.scope.subject} - {""}, key=str.casefold),
            relations={
                name: _relation_label(name)
                for name in sorted({*pools, self.scope.relation} - {""}, key=group_order)
            },
        )

    def _open_ballots(self, panel: Panel) -> Iterator[tuple[Ballot, set[str]]]:
        """Each with the answers that count. Merged pools' count only among all others."""
        merged: dict[str, set[str]] = {pool.name: set() for pool in panel.pools}
        together = {} if self.scope.relation else panel.counted_together
        for names in filter(None, set(together.values())):
            ballots = [b for pool, own in panel.pools.items() if pool.name in names for b in own]
            columns = open_columns(panel, ballots) - self._on_other_scales(ballots)
            for name in names:
                merged[name] |= {column for column in columns if together.get(column) == names}
        for pool in self._pools(panel):
            ballots = panel.pools[pool]
            columns = pool_columns(panel, pool) - self._on_other_scales(ballots)
            yield from ((ballot, columns | merged[pool.name]) for ballot in ballots)

    @cached_property
    def tallies(self) -> list[Tally]:
        tallies = tallies_of(self.study)
        for tally in tallies:
            tally.note = f"{tally.note} {self.caveats.get(tally.facet.id, '')}".strip()
        return tallies

    @cached_property
    def caveats(self) -> dict[str, str]:
        """By the id of a question's column."""
        pools = (panel.pools[pool] for panel in self.panels for pool in self._pools(panel))
        changed = set[str]().union(*map(self._on_other_scales, pools))
        note = _("Groups in which anyone rated on an earlier scale are left out.")
        return dict.fromkeys(changed, note)

    def _on_other_scales(self, ballots: Sequence[Ballot]) -> set[str]:
        """A group is left out whole, since part of it might be too few to show."""
        return {column for ballot in ballots for column in self._changed[ballot.version]}

    @cached_property
    def _changed(self) -> dict[int, set[str]]:
        versions = every_version(self.assessment)
        return {v.number: changed_columns(v.document, versions[-1].document) for v in versions}

    @cached_property
    def rated(self) -> list[Rated]:
        return [self._rated(subject, panel) for subject, panel in self._shown.items()]

    def _rated(self, subject: Subject, panel: Panel) -> Rated:
        """By the version that the subject's ratings were closed under."""
        relation, scores, changes = self.scope.relation, {}, {}
        since, then = self._earlier.get(subject.key, (None, None))
        for key in (dimension.id for dimension in self.document.scored_dimensions):
            own = find(panel.document.scored_dimensions, key)
            share = panel.share_of(own, relation) if own else None
            scores[key] = panel.score(own, share) if own and share is not None else None
            changes[key] = change_in(then, panel, own, relation) if own and then else None
        raters = sum(len(panel.pools[pool]) for pool in self._pools(panel))
        return Rated(panel.name, raters, scores, changes, since)

    @cached_property
    def _earlier(self) -> dict[str, tuple[Round, Panel]]:
        """By subject, the last round before this in which such ratings can be shown."""
        found: dict[str, tuple[Round, Panel]] = {}
        wanted = {subject.key for subject in self._shown}
        for earlier in self.scope.earlier:
            subjects = subjects_in(self.assessment, earlier) if wanted else ()
            for subject, panel in panels_for_figures(s for s in subjects if s.key in wanted):
                if self._pools(panel):
                    found[subject.key] = earlier, panel
                    wanted.remove(subject.key)
        return found

    @property
    def heading(self) -> str:
        if self.scope.relation == SELF:
            return _("How they rated themselves")
        if self.scope.relation:
            return _("Ratings from: %(group)s") % {"group": _relation_label(self.scope.relation)}
        return _("What others gave")

    @property
    def note(self) -> str:
        if not self.scope.relation:
            return _("Self-ratings are left out, as is anything that too few raters gave.")
        if self.scope.relation == SELF:
            return _("Only those who have rated themselves are listed.")
        return _(
            "Someone is listed only if their own report shows this group by itself. "
            "Anything that too few of the group gave is left out."
        )

    @property
    def tiles(self) -> list[Tile]:
        whose = _("from this group") if self.scope.relation else _("from others")
        return [
            Tile(_("Rated"), str(len(self.panels)), _("with enough ratings to show")),
            Tile(_("Ratings"), str(self.study.people.size), whose),
        ]

    @property
    def report(self) -> GroupReport:
        """In its document's language. Raises Withheld."""
        if not self.panels:
            raise Withheld(NOTHING_YET)
        with wording.speaking(self.document.language):
            which = round_name(self.scope.round) if self.scope.rounds[1:] else ""
            covers = " · ".join(filter(None, [which, self.scope.subject]))
            change = _("In brackets is the change since they were last rated.")
            charts = [
                _printed_tally(tally, self.caveats.get(tally.facet.id, ""), self.study.people)
                for tally in self.tallies
            ]
            return GroupReport(
                self.document,
                covers or _("Everyone"),
                self.tiles,
                [
                    findings_in(self.document, self.rated),
                    Section(self.heading, grids=self._grids()),
                    Section(_("Question by question"), charts),
                ],
                f"{self.note} {change}" if self._earlier else self.note,
                is_translated=True,
            )

    def _grids(self) -> list[Grid]:
        names, grids = [d.name for d in self.document.scored_dimensions], []
        for first in range(0, len(names), ACROSS):
            some = slice(first, first + ACROSS)
            rows = [
                [(one.name, ""), *(_printed(*cell) for cell in one.cells[some])]
                for one in _sorted(self.rated, "name")
            ]
            grids.append(Grid("", [_("Rated"), *names[some]], rows))
        return grids

    def context(self, sort: str) -> dict[str, Any]:
        scores = [(f"score.{d.id}", d.name) for d in self.document.scored_dimensions]
        return {
            "assessment": self.assessment,
            "study": self.study,
            "tiles": self.tiles,
            "heading": self.heading,
            "note": self.note,
            "headings": headings_for([("name", "Rated"), ("", "Ratings"), *scores], sort),
            "rated": _sorted(self.rated, sort),
            "has_changes": bool(self._earlier),
            "has_comments": any(comment_questions(panel.document) for panel in self.panels),
            "tallies": self.tallies,
        }


def _latest_read(assessment: Assessment) -> int:
    """The last round in which anyone's ratings can be read, or else the open one."""
    readable = assessment.subjects.filter(Q(by_link=True) | Q(closed_under__isnull=False))
    return readable.aggregate(last=Max("round"))["last"] or assessment.round


def _relation_label(pool: str) -> str:
    return _("Others, and merged groups") if pool == OTHERS else group_label(pool)


def _printed(figure: str, score: Score | None, change: Change | None) -> tuple[str, str]:
    changed = f" ({change.figure})" if change and change.is_like_for_like else ""
    return (figure or "–") + changed, score.tone if score and score.band else ""


def _printed_tally(tally: Tally, note: str, people: Columns) -> Tally:
    """Without the words of the author's pages, which are in English."""
    facet = tally.facet
    sizes = known(facet.sizes(people)) if facet.is_ordered else ()
    mean = [Tile(_("Average"), local_number(fmean(sizes), 1))] if len(sizes) else []
    answered = f"{_('Ratings')}: {tally.answered}"
    return replace(
        tally,
        caption=f"{facet.question.text} · {answered}" if facet.row else answered,
        figures=mean,
        bars=[] if tally.histogram else [replace(bar, note="") for bar in tally.bars],
        note=note,
    )


def _open_answers(
    questions: Sequence[Question], seen: Mapping[str, Question], answers: Answers, columns: set[str]
) -> dict[str, Answer]:
    kept = {}
    for question in questions:
        asked = seen.get(question.id)
        if question.id not in answers or asked is None or type_of(asked) is not type_of(question):
            continue
        if type_of(question).has_rows:
            rows = answers[question.id].items()
            kept[question.id] = {
                r: pick for r, pick in rows if f"{question.id}.{r}" in columns
            } or None
        elif question.id in columns:
            kept[question.id] = answers[question.id]
    return kept


def _sorted(rated: list[Rated], sort: str) -> list[Rated]:
    key, falling = sort.removeprefix("-").removeprefix("score."), sort.startswith("-")
    if "score." not in sort:
        return sorted(rated, key=lambda one: one.name.casefold(), reverse=falling)

    def place(one: Rated) -> tuple[bool, float]:
        share = score.share if (score := one.scores.get(key)) else None
        return share is None, (share or 0) * (-1 if falling else 1)

    return sorted(rated, key=place)
