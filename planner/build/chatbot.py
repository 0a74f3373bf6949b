"""“Use any chatbot”: the open steps' own prompts joined into one, and its reply split among them.

The skills run just as in a build. First their writer only collects what they ask; later it
answers from the pasted reply, through each prompt's own contract.
"""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, JobFailed, register
from config.llm.faults import ModelFault
from config.llm.prompts import Prompt
from config.llm.replies import BadReply, Shape, objects_in
from planner.build.engine import start_build
from planner.build.steps import decompose
from planner.draft.basis import settled
from planner.draft.draft import Draft
from planner.draft.matrix import MECHANICAL
from planner.models import Plan
from planner.skills import SKILLS
from planner.skills.base import Outcome, StepSpec
from planner.store import fetch, load_draft, lock_row, save_draft

MAX_REPLY = 400_000


class _Asked(Exception):
    def __init__(self, prompt: Prompt[Any]) -> None:
        self.prompt = prompt


@dataclass(frozen=True)
class _Paste:
    """A writer that has one reply, or none yet."""

    reply: Any = None
    batch: int = 60

    def ask(self, prompt: Prompt[Shape], purpose: str = "") -> Shape:
        if purpose:
            raise ModelFault("There is nobody to ask a second time.")
        if self.reply is None:
            raise _Asked(prompt)
        return prompt.accept(json.dumps(self.reply))


def _open_steps(draft: Draft) -> Iterator[StepSpec]:
    for step in decompose(draft):
        if step.skill not in MECHANICAL and SKILLS[step.skill].has_work(draft, step, model=True):
            yield step


def prompt_for(draft: Draft, problems: str = "") -> str:
    """Empty when there is nothing to write. Instructions that parts share are given once."""
    guides: dict[str, int] = {}
    parts = []
    for step in _open_steps(draft):
        try:
            with contextlib.suppress(JobFailed):
                SKILLS[step.skill].run(draft, step, _Paste())
        except _Asked as asked:
            guide = guides.setdefault(asked.prompt.instructions, len(guides) + 1)
            parts.append(
                f'# Part "{step.key}", following guide {guide}\n\n{asked.prompt.knowledge}\n\n'
                f"Its schema: {json.dumps(asked.prompt.schema)}"
            )
    opening = (
        f"Do each of the {len(parts)} parts below. Reply with one JSON object in a code block, and "
        "nothing else. Its keys are the parts' names, and each value follows that part's schema."
    )
    opening += (
        f"\n\nAn earlier try had these faults, so avoid them:\n{problems}" if problems else ""
    )
    guided = (f"# Guide {number}\n\n{text}" for text, number in guides.items())
    return "\n\n".join([opening, *guided, *parts]) if parts else ""


@transaction.atomic
def take_reply(plan: Plan, reply: str) -> None:
    plan.pasted = PASTED.enqueue(plan=str(plan.pk), reply=reply)
    plan.save(update_fields=["pasted"])


def _work(job: Job) -> Commit:
    plan = Plan.objects.filter(pasted=job).first()
    if plan is None:
        return lambda: ""
    draft = load_draft(fetch(plan.pk))
    steps = list(_open_steps(draft))
    keys = {step.key for step in steps}
    parts = next((found for found in objects_in(job.payload["reply"]) if keys & set(found)), None)
    if parts is None:
        raise JobFailed("That is not a whole reply to this prompt. Copy all of it, and try again.")
    outcomes: list[tuple[StepSpec, Outcome]] = []
    problems = []
    for step in steps:
        try:
            writer = _Paste(parts.get(step.key) or {})
            outcomes.append((step, SKILLS[step.skill].run(draft, step, writer)))
            draft = settled(outcomes[-1][1].change(draft))  # so later parts cannot repeat this one
        except (BadReply, JobFailed) as fault:
            problems.append(f"{step.title}: {fault if step.key in parts else 'It was left out.'}")
    return lambda: _commit(plan, outcomes, problems)


def _commit(plan: Plan, outcomes: list[tuple[StepSpec, Outcome]], problems: list[str]) -> str:
    plan = fetch(plan.pk)
    before = draft = load_draft(plan)
    current = {step.key: step.fingerprint for step in decompose(before)}
    for step, outcome in outcomes:
        if current.get(step.key) == step.fingerprint:
            draft = outcome.change(draft)
    save_draft(plan, before, draft)
    start_build(plan.pk)
    return "\n".join(problems)


PASTED = register(
    Handler("pasted", Queue.INTERACTIVE, _work, lock=lambda job: lock_row(job.payload["plan"]))
)
