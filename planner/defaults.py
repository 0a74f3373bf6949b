"""What a question has unless its author says otherwise."""

from assessments import wording
from assessments.document.question import Option
from planner.draft.draft import Draft
from planner.draft.options import options_from


def default_options(draft: Draft, question_type: str) -> tuple[Option, ...]:
    with wording.speaking(draft.language):
        if question_type in ("scale", "matrix"):
            labels = draft.settings.answer_scale or wording.agreement_scale()
            return options_from(labels, first_points=1)
        if question_type not in ("yesno", "truefalse"):
            return ()
        yes, no = options_from(wording.pair_for(question_type))
    return (yes, no) if draft.kind.keyed else (yes.but(points=1), no.but(points=0))


def default_required(draft: Draft) -> bool:
    """In an exam, a question may be skipped."""
    return not draft.kind.keyed


def default_points(draft: Draft, question_type: str) -> float | None:
    return 1 if draft.kind.keyed and question_type == "longtext" else None


def plans_scale(draft: Draft, dimension_id: str | None) -> tuple[Option, ...]:
    """A new statement is answered like its neighbours, so that their points can be added up."""
    neighbours = (*draft.questions_in(dimension_id), *draft.questions)
    scales = (q.options for q in neighbours if q.type == "scale" and len(q.options) > 1)
    return next(scales, None) or default_options(draft, "scale")
