import re
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import create_model

from config.jobs.registry import JobFailed
from config.llm.asking import Asker, Prompt
from planner.defaults import plans_scale
from planner.draft.basis import form_basis, is_stale
from planner.draft.draft import Draft
from planner.draft.knowledge import counted, knowledge
from planner.draft.parts import DraftDimension, DraftQuestion
from planner.skills.base import Outcome, Reply, Skill, StepSpec
from planner.skills.contracts import distinct, exactly, finished
from planner.skills.form.shapes import Item, style_for

BATCH = 12
LISTED = 80  # of the questions that exist, for the model to avoid
UNNAMED = re.compile(r"(Area|Topic|Section|Dimension) \d+")


class FormSkill(Skill):
    name = "form"

    def steps(self, draft: Draft, earlier: list[StepSpec]) -> Iterable[StepSpec]:
        return [StepSpec(self.name, d, form_basis(draft, d)) for d in draft.dimensions]

    def has_work(self, draft: Draft, step: StepSpec, *, model: bool) -> bool:
        kept = without_stale(draft, step.subject) if model else draft
        return kept.shortfall(step.subject) > 0

    def run(self, draft: Draft, step: StepSpec, asker: Asker | None) -> Outcome:
        dimension, item = step.subject, draft.kind.item
        draft = without_stale(draft, dimension) if asker else draft
        missing = draft.shortfall(dimension)
        if not missing:
            return Outcome(
                f"{counted(dimension.count, item)} in place." if dimension.count else "Ready."
            )
        if asker is None:
            raise JobFailed(
                f"It needs {counted(missing, item)}, and no model is connected to write any."
            )
        if UNNAMED.fullmatch(dimension.name) and not dimension.measures:
            raise JobFailed(f"Give this {draft.kind.area} a name, or say what it is about.")
        items: list[Item] = asker.ask(self.prompt(draft, dimension, min(missing, BATCH))).items
        written = counted(dimension.count - missing + len(items), item)
        return Outcome(
            f"{written} in place.", lambda now: added(now, dimension.id, items), batch=True
        )

    def prompt(self, draft: Draft, dimension: DraftDimension, count: int) -> Prompt[Any]:
        item, sections = style_for(draft, dimension)
        shape = create_model("Questions", __base__=Reply, items=(list[item], ...))  # type: ignore[valid-type]
        existing = [question.text for question in draft.questions]
        near = 100 if draft.kind.keyed or draft.kind.has_cards else 90
        whole = exactly(count, "items") & distinct(existing, near) & finished

        def contract(reply: Any) -> Iterator[str]:
            yield from whole(*(entry.wording() for entry in reply.items))
            for entry in reply.items:
                yield from entry.problems(draft)

        lines = [knowledge(draft, self.name), ""]
        if not draft.kind.keyed and not draft.kind.has_cards:
            labels = " / ".join(option.text for option in plans_scale(draft, dimension.id))
            lines.append(f"The answer scale is: {labels}")
        if own := [question.text for question in draft.questions_in(dimension.id)][-LISTED:]:
            lines += ["It already has these, so write different ones:", *(f"- {t}" for t in own)]
        lines.append(f"Write exactly {count} for the dimension “{dimension.name}”.")
        return Prompt(
            self.instructions(*sections),
            "\n".join(lines),
            shape,
            contract,
            max_tokens=300 + count * (300 if draft.kind.keyed else 140),
            counts={"items": count},
        )

    def brief(self, draft: Draft) -> str:
        planned = counted(draft.planned_count, draft.kind.item)
        missing = draft.planned_count - len(draft.questions)
        if not draft.questions:
            return f"{planned} to write"
        return f"{planned}, {missing} still to write" if missing else f"{planned}, all written"


def without_stale(draft: Draft, dimension: DraftDimension) -> Draft:
    stale = [
        q for q in draft.questions_in(dimension.id) if q.origin == "model" and is_stale(draft, q)
    ]
    return draft.but(questions=[q for q in draft.questions if q not in stale]) if stale else draft


def added(draft: Draft, dimension_id: str, items: list[Item]) -> Draft:
    """Takes only as many as are still wanted: the author may have written some meanwhile."""
    dimension = draft.dimension(dimension_id)
    if dimension is None:
        return draft
    ids = draft.new_ids("q", len(items))
    draft = without_stale(draft, dimension)
    questions = [
        DraftQuestion(
            id=id_, dimension=dimension_id, origin="model", **item.fields(draft, dimension)
        )
        for id_, item in zip(ids, items[: draft.shortfall(dimension)], strict=False)
    ]
    return draft.with_new_questions(dimension_id, questions)
