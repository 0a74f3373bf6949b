import re
from collections.abc import Iterator
from typing import Any

from pydantic import create_model

from assessments.document.values import fold
from config.jobs.registry import JobFailed
from config.llm.prompts import Prompt
from planner.defaults import plans_scale
from planner.draft.basis import form_basis, is_stale
from planner.draft.draft import Draft
from planner.draft.knowledge import counted, knowledge
from planner.draft.parts import DraftDimension, DraftQuestion
from planner.skills.base import Outcome, Reply, Skill, StepSpec, Writer
from planner.skills.contracts import NEAR, alike, exactly, finished, quoted
from planner.skills.form.keys import second_opinion
from planner.skills.form.shapes import Item, style_for
from planner.skills.form.source import excerpt, is_quoted
from planner.skills.language import written_in

LISTED = 80  # of the questions that exist, for the model to avoid
UNNAMED = re.compile(r"(Area|Topic|Section|Dimension) \d+")


class FormSkill(Skill):
    name = "form"

    def fingerprint(self, draft: Draft, dimension: DraftDimension | None) -> str:
        return form_basis(draft, dimension)

    def has_work(self, draft: Draft, step: StepSpec, *, model: bool) -> bool:
        kept = without_stale(draft, step.subject) if model else draft
        return kept.shortfall(step.subject) > 0

    def run(self, draft: Draft, step: StepSpec, writer: Writer | None) -> Outcome:
        dimension, item = step.subject, draft.kind.item
        draft = without_stale(draft, dimension) if writer else draft
        missing = draft.shortfall(dimension)
        if not missing:
            return Outcome(
                f"{counted(dimension.count, item)} in place." if dimension.count else "Ready."
            )
        if writer is None:
            needed = counted(missing, item)
            raise JobFailed(f"It needs {needed}, and no model is connected to write any.")
        if UNNAMED.fullmatch(dimension.name) and not dimension.measures:
            raise JobFailed(f"Give this {draft.kind.area} a name, or say what it is about.")

        source = excerpt(draft.material, f"{dimension.name} {dimension.measures}")
        prompt = self.prompt(draft, dimension, min(missing, writer.batch), source)
        questions = [_question(draft, dimension, entry) for entry in writer.ask(prompt).items]
        if draft.kind.keyed:
            questions = second_opinion(questions, writer, self.section("check"), source)
        message = f"{counted(dimension.count - missing + len(questions), item)} in place"
        if doubts := sum(bool(question.doubt) for question in questions):
            message += f"; check the right answer to {doubts} of them"
        return Outcome(f"{message}.", lambda now: added(now, dimension.id, questions), batch=True)

    def prompt(
        self, draft: Draft, dimension: DraftDimension, count: int, source: str
    ) -> Prompt[Any]:
        item, sections = style_for(draft, dimension)
        lines = [knowledge(draft, self.name), ""]
        if source:
            item = create_model(item.__name__, __base__=item, quote=(str, ...))
            sections = (*sections, "sourced")
            lines.append(f"<source>\n{source}\n</source>\n")
        if not draft.kind.keyed and not draft.kind.has_cards:
            labels = " / ".join(option.text for option in plans_scale(draft, dimension.id))
            lines.append(f"The answer scale is: {labels}")
        if own := [question.text for question in draft.questions_in(dimension.id)][-LISTED:]:
            lines += ["It already has these, so write different ones:", *(f"- {t}" for t in own)]
        lines.append(f"Write exactly {count} for the dimension “{dimension.name}”.")
        return Prompt(
            self.instructions(*sections),
            "\n".join(lines),
            create_model("Questions", __base__=Reply, items=(list[item], ...)),
            lambda reply: _problems(draft, reply.items, count),
            max_tokens=300 + count * ((300 if draft.kind.keyed else 140) + (80 if source else 0)),
            counts={"items": count},
        )

    def written(self, draft: Draft, step: StepSpec) -> list[str]:
        return [question.text for question in draft.questions_in(step.subject.id)]

    def brief(self, draft: Draft) -> str:
        planned = counted(draft.planned_count, draft.kind.item)
        missing = draft.planned_count - len(draft.questions)
        if not draft.questions:
            return f"{planned} to write"
        return f"{planned}, {missing} still to write" if missing else f"{planned}, all written"


def _problems(draft: Draft, items: list[Item], count: int) -> Iterator[str]:
    yield from (exactly(count, "items") & finished)(*(item.wording() for item in items))
    seen = [_gist(question) for question in draft.questions]
    for item in items:
        if _repeats((item.wording(), item.solution()), seen):
            yield f"{quoted(item.wording())} repeats something that is already there."
        seen.append((item.wording(), item.solution()))
    yield from written_in(draft.language)(*(item.prose() for item in items))
    for item in items:
        yield from item.problems(draft)
        if draft.material and not is_quoted(quote := vars(item)["quote"], draft.material):
            yield f"The quote {quoted(quote)} is not in the material. Copy a passage exactly."


def _gist(question: DraftQuestion) -> tuple[str, str]:
    return question.text, question.back or "; ".join(o.text for o in question.options if o.correct)


def _repeats(gist: tuple[str, str], others: list[tuple[str, str]]) -> bool:
    text, solution = gist
    return any(
        alike(text, other, NEAR if fold(solution) == fold(theirs) else 100)
        for other, theirs in others
    )


def _question(draft: Draft, dimension: DraftDimension, item: Item) -> DraftQuestion:
    quote = vars(item).get("quote", "")[:2000]
    fields = item.fields(draft, dimension)
    return DraftQuestion(id="new", dimension=dimension.id, origin="model", quote=quote, **fields)


def without_stale(draft: Draft, dimension: DraftDimension) -> Draft:
    own = draft.questions_in(dimension.id)
    stale = {q.id for q in own if q.origin == "model" and is_stale(draft, q)}
    return (
        draft.but(questions=[q for q in draft.questions if q.id not in stale]) if stale else draft
    )


def added(draft: Draft, dimension_id: str, questions: list[DraftQuestion]) -> Draft:
    """Takes only those that are still wanted: the author, or a step beside this one, may have
    written some of the same meanwhile. The step then runs again for any shortfall."""
    dimension = draft.dimension(dimension_id)
    if dimension is None:
        return draft
    ids = draft.new_ids("q", len(questions))
    draft = without_stale(draft, dimension)
    seen = [_gist(question) for question in draft.questions]
    fresh = [question for question in questions if not _repeats(_gist(question), seen)]
    wanted = zip(ids, fresh[: draft.shortfall(dimension)], strict=False)
    return draft.with_new_questions(dimension_id, [q.but(id=new_id) for new_id, q in wanted])
