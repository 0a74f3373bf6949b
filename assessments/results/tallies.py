"""How everyone answered each question of the live version."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from assessments.document.document import Document
from assessments.document.question import Question
from assessments.questions import type_of
from assessments.questions.base import Answers
from assessments.questions.options import OTHER
from assessments.scoring.promoters import net_promoter_score


@dataclass
class Tally:
    question: Question
    answered: int = 0
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def bars(self) -> list[tuple[str, int]]:
        """By option id, so an option that was reworded keeps its count."""
        labels = {option.id: option.text for option in self.question.options}
        labels = labels or {str(step): str(step) for step in range(11)}
        labels |= {OTHER: "Other"} if self.question.other else {}
        return [(label, self.counts[key]) for key, label in labels.items()]

    @property
    def promoter_score(self) -> float | None:
        if self.question.type != "rating":
            return None
        return net_promoter_score({step: self.counts[str(step)] for step in range(11)})


def tallies_of(document: Document, everyone: Iterable[tuple[Document, Answers]]) -> list[Tally]:
    """`everyone` pairs each person's answers with the version that they were shown."""
    tallies = {q.id: Tally(q) for q in document.questions if _is_countable(q)}
    for shown, answers in everyone if tallies else ():
        for question_id in answers.keys() & tallies.keys():
            tally, asked = tallies[question_id], shown.questions_by_id[question_id]
            if asked.type == tally.question.type:
                tally.answered += 1
                tally.counts.update(type_of(asked).chosen(asked, answers[question_id]))
    return [tally for tally in tallies.values() if tally.answered]


def _is_countable(question: Question) -> bool:
    return question.type == "rating" or bool(question.options and not question.rows)
