"""How everyone answered each question of the live version."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean

from assessments.document.document import Document
from assessments.document.question import Question
from assessments.questions import type_of
from assessments.questions.base import Answer, Answers
from assessments.questions.options import OTHER
from assessments.scoring.promoters import net_promoter_score

WRITTEN_SHOWN = 20


@dataclass
class Tally:
    """One question, or one row of it."""

    question: Question
    title: str
    row: str = ""
    answered: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    written: deque[str] = field(default_factory=lambda: deque(maxlen=WRITTEN_SHOWN))

    def add(self, asked: Question, answer: Answer) -> None:
        picks = answer if isinstance(answer, list) else [answer]
        if self.row:
            chosen = [answer[self.row]] if self.row in answer else []
        elif asked.options or self.is_numeric:
            chosen = type_of(asked).chosen(asked, answer)
            self.written.extend(pick["other"] for pick in picks if isinstance(pick, dict))
        else:
            chosen = [""]
            self.written.append(str(answer))
        self.answered += bool(chosen)
        self.counts.update(chosen)

    @property
    def is_numeric(self) -> bool:
        return self.question.type in ("number", "rating")

    @property
    def bars(self) -> list[tuple[str, int]]:
        """By option id, so an option that was reworded keeps its count."""
        labels = {option.id: option.text for option in self.question.options}
        labels |= {str(n): str(n) for n in range(11)} if self.question.type == "rating" else {}
        labels |= {OTHER: "Other"} if self.question.other else {}
        return [(label, self.counts[key]) for key, label in labels.items()]

    @property
    def mean(self) -> float | None:
        return fmean(map(float, self.counts.elements())) if self.is_numeric else None

    @property
    def promoter_score(self) -> float | None:
        if self.question.type != "rating":
            return None
        return net_promoter_score({step: self.counts[str(step)] for step in range(11)})


def tallies_of(document: Document, everyone: Iterable[tuple[Document, Answers]]) -> list[Tally]:
    """`everyone` pairs each person's answers with the version that they were shown."""
    tallies = {
        q.id: [Tally(q, row.text, row.id) for row in q.rows] or [Tally(q, q.text)]
        for q in document.questions
    }
    for shown, answers in everyone:
        for question_id in answers.keys() & tallies.keys():
            asked = shown.questions_by_id[question_id]
            for tally in tallies[question_id]:
                if asked.type == tally.question.type:
                    tally.add(asked, answers[question_id])
    return [tally for group in tallies.values() for tally in group if tally.answered]
