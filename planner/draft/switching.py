"""Switching a plan's type. What the new type cannot use is shelved until a switch back."""

from collections.abc import Iterator

from assessments.document.settings import Exam
from assessments.kinds import Kind
from assessments.questions import type_of
from planner.draft.basis import is_stale
from planner.draft.draft import Draft
from planner.draft.knowledge import counted
from planner.draft.parts import DraftQuestion, Shelf


def switched(draft: Draft, kind: Kind) -> Draft:
    if kind.style == draft.kind.style:
        return draft.but(plan_type=kind.name)
    shelf = _shelved(draft, kind)
    leaving = {question.id for question in shelf.questions}
    result = draft.but(
        plan_type=kind.name,
        questions=[_carried(draft, q, kind) for q in draft.questions if q.id not in leaving],
        passages=[passage for passage in draft.passages if passage not in shelf.passages],
    )
    left = [shelf]
    for earlier in reversed(draft.aside):  # the oldest knows the order best, so it comes last
        result, rest = _unshelved(result, earlier)
        left.insert(0, rest)
    return result.but(aside=[shelf for shelf in left if shelf.questions or shelf.passages])


def set_aside_by(draft: Draft, kind: Kind) -> Iterator[str]:
    """What a switch would take out of use, in an author's words."""
    old, shelf = draft.kind, _shelved(draft, kind)
    if shelf.questions:
        yield f"{counted(len(shelf.questions), old.item)} that would not suit it"
    if shelf.passages:
        yield "the cover and report texts that a model wrote"
    if old.scored and not kind.scored:
        yield "the scores, their levels and the report"
    if old.keyed and not kind.keyed and draft.settings.exam != Exam():
        yield "the pass mark, the time limit and the exam’s other rules"
    if old.has_expert and not kind.has_expert:
        yield "the chat with an AI expert"
    if old.rates_others and not kind.rates_others:
        yield "the raters’ personal links, and the comparison between their groups"


def _shelved(draft: Draft, kind: Kind) -> Shelf:
    """A model's words for another kind of plan go too, since the next build would replace them."""
    if kind.style == draft.kind.style:
        return Shelf(plan_type=draft.plan_type)
    return Shelf(
        plan_type=draft.plan_type,
        questions=tuple(q for q in draft.questions if not _suits(q, draft.kind, kind)),
        passages=tuple(passage for passage in draft.passages if passage.origin == "model"),
        order=tuple(question.id for question in draft.questions),
        counts={dimension.id: dimension.count for dimension in draft.dimensions},
    )


def _suits(question: DraftQuestion, old: Kind, new: Kind) -> bool:
    if (question.type == "card") != new.has_cards:
        return False
    is_statement = question.type in ("scale", "matrix") and not type_of(question).has_key(question)
    if new.keyed and is_statement:
        return False
    return question.origin != "model" or _asks_alike(old, new)


def _asks_alike(old: Kind, new: Kind) -> bool:
    return (old.keyed, old.rates_others) == (new.keyed, new.rates_others)


def _carried(draft: Draft, question: DraftQuestion, kind: Kind) -> DraftQuestion:
    """One that is asked as before is as fresh as it was, so no build rewrites it."""
    fresh = _asks_alike(draft.kind, kind) and not is_stale(draft, question)
    return question.but(basis="") if fresh else question


def _unshelved(draft: Draft, shelf: Shelf) -> tuple[Draft, Shelf]:
    """The draft with whatever on the shelf suits it, and the shelf without."""
    then = draft.but(plan_type=shelf.plan_type)
    home = then.kind.style == draft.kind.style
    suited = [q for q in shelf.questions if home or _suits(q, then.kind, draft.kind)]
    taken, spare = {q.id for q in draft.questions}, iter(draft.new_ids("q", len(suited)))
    back = [q.but(id=next(spare)) if q.id in taken else q for q in suited]
    questions = [*draft.questions, *(_carried(then, q, draft.kind) for q in back)]
    if back:
        places = {key: place for place, key in enumerate(shelf.order)}
        questions.sort(key=lambda question: places.get(question.id, len(places)))
    if not home:
        rest = [question for question in shelf.questions if question not in suited]
        return draft.but(questions=questions), shelf.but(questions=rest)
    whole = draft.but(
        questions=questions,
        passages=[*draft.passages, *(p for p in shelf.passages if not draft.passage(p.id))],
        dimensions=[d.but(count=shelf.counts.get(d.id, d.count)) for d in draft.dimensions],
    )
    return whole, Shelf(plan_type=shelf.plan_type)
