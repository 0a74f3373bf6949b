"""Edits to questions. Whatever an author touches becomes theirs, and no build replaces it."""

import re
from typing import Any, Literal

from assessments.document.question import Row
from assessments.document.values import Text
from assessments.questions import TYPES, type_of
from planner.defaults import default_options, default_points, default_required, plans_scale
from planner.draft.draft import Draft, put
from planner.draft.parts import DraftQuestion
from planner.edits.base import BadEdit, Edit, changed, existing, moved

LIST_MARK = re.compile(r"^\s*(?:\d{1,4}[.)]|[-*•])\s+")


def rewritten(draft: Draft, question: DraftQuestion) -> Draft:
    own = question.but(origin="author", basis="")
    return draft.but(questions=put(draft.questions, own))


def with_type(draft: Draft, question: DraftQuestion, name: str) -> DraftQuestion:
    """Keeps the options where they suit the new type, and otherwise starts from its own."""
    if name not in TYPES:
        raise BadEdit("There is no such type of question.")
    new_type, defaults = TYPES[name], default_options(draft, name)
    scales = ("scale", "matrix")
    if name in scales:
        options = question.options if question.type in scales else ()
        options = options or plans_scale(draft, question.dimension)
    else:
        options = defaults or (question.options if new_type.has_options else ())
    if name != "checkboxes" and sum(option.correct for option in options) > new_type.takes_key:
        options = tuple(option.but(correct=False) for option in options)
    return question.but(
        type=name,
        options=options,
        rows=(question.rows or (Row(id="r1"),)) if new_type.has_rows else (),
        other=question.other and name in ("choice", "dropdown", "checkboxes"),
        points=default_points(draft, name) if question.points is None else question.points,
        minimum=None,
        maximum=None,
        answer=question.answer if name == "number" else None,
        accepted=question.accepted if name == "text" else (),
    )


def recounted(draft: Draft, dimension_id: str | None, by: int) -> Draft:
    dimension = draft.dimension(dimension_id)
    if dimension is None:
        return draft
    return draft.with_dimension(dimension.but(count=max(dimension.count + by, 0)))


class SetQuestion(Edit):
    do: Literal["question"] = "question"
    id: str
    set: dict[str, Any]

    def apply(self, draft: Draft) -> Draft:
        old = existing(draft.questions, self.id)
        changes = dict(self.set)
        new = with_type(draft, old, str(changes.pop("type"))) if "type" in changes else old
        new = changed(new, changes, ("id", "origin", "basis", "agreeing_is_high"))
        if new == old:
            return draft
        if "reverse" in changes:
            new = new.but(agreeing_is_high=None)
        if new.dimension != old.dimension:
            if new.dimension:
                existing(draft.dimensions, new.dimension)
            draft = RemoveQuestion(id=old.id).apply(draft).with_new_questions(new.dimension, [new])
        return rewritten(draft, new)


class AddQuestions(Edit):
    """One for each line of `text`; they fill the dimension's shortfall before raising its count."""

    do: Literal["add-questions"] = "add-questions"
    dimension: str = ""
    text: Text = ""

    def apply(self, draft: Draft) -> Draft:
        dimension = existing(draft.dimensions, self.dimension).id if self.dimension else None
        lines = [LIST_MARK.sub("", line) for line in self.text.split("\n") if line.strip()] or [""]
        questions = []
        for question_id, line in zip(draft.new_ids("q", len(lines)), lines, strict=True):
            front, _, back = line.replace(" = ", "\t", 1).partition("\t")
            texts = {"text": front, "back": back} if draft.kind.has_cards else {"text": line}
            question = DraftQuestion(
                id=question_id, dimension=dimension, required=default_required(draft)
            ).but(**texts)
            questions.append(with_type(draft, question, draft.kind.question_type))
        return draft.with_new_questions(dimension, questions)


class DuplicateQuestion(Edit):
    do: Literal["duplicate-question"] = "duplicate-question"
    id: str

    def apply(self, draft: Draft) -> Draft:
        original = existing(draft.questions, self.id)
        copy = original.but(id=draft.new_ids("q")[0], origin="author")
        place = draft.questions.index(original) + 1
        return draft.but(questions=moved([*draft.questions, copy], copy.id, place))


class RemoveQuestion(Edit):
    do: Literal["remove-question"] = "remove-question"
    id: str

    def apply(self, draft: Draft) -> Draft:
        gone = existing(draft.questions, self.id)
        rest = draft.but(questions=[q for q in draft.questions if q is not gone])
        return recounted(rest, gone.dimension, -1)


class MoveQuestion(Edit):
    do: Literal["move-question"] = "move-question"
    id: str
    to: int

    def apply(self, draft: Draft) -> Draft:
        return draft.but(questions=moved(draft.questions, self.id, self.to))


class ShareOptions(Edit):
    """Gives one question's answer scale to every other of its type, and to those yet to come."""

    do: Literal["share-options"] = "share-options"
    id: str

    def apply(self, draft: Draft) -> Draft:
        model = existing(draft.questions, self.id)
        if not type_of(model).has_options:
            raise BadEdit("This question has no answers to share.")
        labels = [option.text for option in model.options if not option.unscored][:11]
        return draft.but(
            settings=draft.settings.but(answer_scale=labels),
            questions=[
                q.but(options=model.options) if q.type == model.type else q for q in draft.questions
            ],
        )
