"""Everyone's marks together, for the author's results page and the export."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from assessments.document.dimension import Dimension
from assessments.document.question import Question
from assessments.flows.exam import grading, release
from assessments.flows.exam.marks import mark_of
from assessments.models import Assessment, Response
from assessments.publishing import live_document
from assessments.questions import type_of
from assessments.responding.attempt import Attempt
from assessments.results.overview import Level, Summary
from assessments.results.sheet import completed_in_batches, score_cell
from assessments.scoring.result import Mark

MARK_COLUMNS = ("points", "out_of", "percent", "passed")


@dataclass
class Standing:
    percents: list[float] = field(default_factory=list)  # of the marks that are final
    outcomes: Counter[bool | None] = field(default_factory=Counter)
    provisional: int = 0
    values: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))  # by topic
    levels: Counter[tuple[str, int | None]] = field(default_factory=Counter)
    essays: dict[str, Question] = field(default_factory=dict)
    waiting: Counter[str] = field(default_factory=Counter)
    outdated: int = 0  # responses scored by keys that have since changed
    would_change: int = 0

    @property
    def mean(self) -> float | None:
        return fmean(self.percents) if self.percents else None

    @property
    def passed(self) -> int:
        return self.outcomes[True]

    @property
    def decided(self) -> int:
        return self.outcomes[True] + self.outcomes[False]

    @property
    def pass_rate(self) -> float | None:
        return 100 * self.passed / self.decided if self.decided else None

    @property
    def marking(self) -> list[tuple[Question, int]]:
        return [(question, self.waiting[key]) for key, question in self.essays.items()]

    def summary(self, topic: Dimension) -> Summary:
        """Counts the level that each person was given, which a draw scales to their own paper."""
        values = self.values[topic.id]
        levels = [
            Level(band.name, topic.tone(index, len(topic.bands)), self.levels[topic.id, index])
            for index, band in enumerate(topic.bands)
        ]
        return Summary(topic.name, fmean(values) if values else None, len(values), levels)

    def add(self, attempt: Attempt) -> None:
        result = attempt.score()
        for score in filter(None, (*result.scores, result.total)):
            if score.value is not None:
                self.values[score.dimension.id].append(score.value)
                self.levels[score.dimension.id, score.band_index] += 1
        if result.mark:
            self._add_mark(attempt, result.mark)

    def _add_mark(self, attempt: Attempt, mark: Mark) -> None:
        self.outcomes[mark.passed] += 1
        self.waiting.update(mark.unmarked)
        if mark.unmarked:
            self.provisional += 1
        elif mark.out_of:
            self.percents.append(mark.percent)
        for key in (*attempt.response.marks, *mark.unmarked):
            if essay := essay_of(attempt, key):
                self.essays[key] = essay
        if after := grading.regraded(attempt):
            self.outdated += 1
            self.would_change += mark_of(after) != mark


def essay_of(attempt: Attempt, question_id: str) -> Question | None:
    """The question as it is worth in this attempt, if it is one for the author to mark."""
    question = attempt.scoring_document.questions_by_id.get(question_id)
    return question if question and type_of(question).marked_by_author(question) else None


def results_context(assessment: Assessment) -> dict[str, Any]:
    standing, document = Standing(), live_document(assessment)
    for response in completed_in_batches(assessment):
        standing.add(Attempt.of(response))
    return {
        "standing": standing,
        "summaries": list(map(standing.summary, document.scored_dimensions if document else ())),
        "released": release.is_released(assessment),
        "at_closing": release.comes_at_closing(assessment),
    }


def mark_cells(response: Response) -> list[str]:
    mark = Attempt.of(response).score().mark
    if mark is None:
        return [""] * len(MARK_COLUMNS)
    passed = "provisional" if mark.unmarked else {True: "yes", False: "no", None: ""}[mark.passed]
    return [*map(score_cell, (mark.points, mark.out_of, mark.percent)), passed]
