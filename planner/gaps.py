from planner.defaults import plans_scale
from planner.draft.draft import Draft
from planner.draft.options import options_from
from planner.draft.parts import MAX_QUESTIONS, DraftQuestion
from planner.draft.typequiz import pointing_at_types


def with_gaps_marked(draft: Draft) -> Draft:
    """A marked stand-in for each question still to be written, so that score ranges are real."""
    right, *wrong = options_from(["Answer 1", "Answer 2", "Answer 3", "Answer 4"])
    if missing := min(draft.shortfall(None), MAX_QUESTIONS - len(draft.questions)):
        answers = options_from(f"[An answer for “{d.name}”]" for d in draft.dimensions)
        stand_in = DraftQuestion(
            id="gap",
            type="choice",
            text="[A question goes here]",
            options=tuple(pointing_at_types(draft, answers)),
        )
        draft = draft.with_new_questions(
            None, [stand_in.but(id=f"gap-{n}") for n in range(missing)]
        )
    for dimension in draft.dimensions:
        missing = min(draft.shortfall(dimension), MAX_QUESTIONS - len(draft.questions))
        if not missing:
            continue
        options = (
            (right.but(correct=True), *wrong)
            if draft.kind.keyed
            else plans_scale(draft, dimension.id)
        )
        stand_in = DraftQuestion(
            id="gap",
            type=draft.kind.question_type,
            dimension=dimension.id,
            text=f"[A {draft.kind.item} about “{dimension.name}” goes here]",
            back="[Its answer goes here]",
            options=options,
        )
        gaps = [stand_in.but(id=f"gap-{dimension.id}-{n}") for n in range(missing)]
        draft = draft.with_new_questions(dimension.id, gaps)
    return draft
