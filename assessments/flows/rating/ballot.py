from dataclasses import dataclass, field
from functools import cached_property

from assessments.document.document import Document
from assessments.questions.base import Answers
from assessments.questions.rules import shown
from assessments.scoring.result import score_answers
from assessments.scoring.tally import Span, fill_blanks, terms_for

ItemKey = tuple[str, str]  # the ids of a dimension and of an item
Scored = dict[tuple[str, str], dict[ItemKey, float]]  # by a question's id and an answer to it


@dataclass(frozen=True)
class Ballot:
    """A rating, with the version that its rater saw.

    Scores are shares of their range, from 0 to 1, so that different versions can be averaged.
    """

    group: str
    document: Document
    answers: Answers
    id: str = ""
    version: int = 0
    scored: Scored = field(default_factory=dict, compare=False)  # shared within one version

    @cached_property
    def scores(self) -> dict[str, float | None]:
        return {k: s.share for k, s in score_answers(self.document, self.answers).by_id.items()}

    @cached_property
    def items(self) -> dict[ItemKey, float]:
        """By dimension and item, after reversal."""
        items: dict[ItemKey, float] = {}
        for question in self.document.questions:
            given = question.id, repr(self.answers.get(question.id))
            if given not in self.scored:
                self.scored[given] = {
                    (dimension.id, term.id): Span(term.low, term.high).share(term.points)
                    for dimension in self.document.dimensions
                    for term in terms_for(dimension.id, [question], self.answers)
                    if term.points is not None
                }
            items |= self.scored[given]
        return items

    @cached_property
    def blanks(self) -> dict[ItemKey, float]:
        """What its skipped items count as, in the areas whose blanks have a fixed value."""
        return {
            (dimension.id, term.id): ((term.points or 0) - term.low) / (term.high - term.low)
            for dimension in self.document.dimensions
            if dimension.blanks in ("zero", "midpoint") and dimension.format != "count"
            if self.scores[dimension.id] is not None
            for asked in [shown(self.document.questions, self.answers)]
            for term in fill_blanks(terms_for(dimension.id, asked, self.answers), dimension.blanks)
            if term.blank and term.high > term.low
        }

    @cached_property
    def observed(self) -> frozenset[str]:
        """The ids of the items that it scores."""
        return frozenset(item for _dimension, item in self.items)
