"""“Use my chatbot”: the open steps' own prompts joined into one, and its reply split among them.

The skills run just as in a build, and read their parts through each prompt's own contract. For a
bare request the plan itself is the first part.
"""

import json
from typing import Any

from django.db import transaction
from django.utils import timezone

from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, JobFailed, register
from config.llm.replies import BadReply, objects_in
from planner import history
from planner.build.engine import prepare_build
from planner.build.pasting import Paste, open_steps, prompts_of, with_faults
from planner.build.request_prompt import PLAN_PART, prompt_for_request
from planner.build.steps import decompose
from planner.changing import PlanChange, changing_for
from planner.draft.draft import Draft
from planner.draft.fingerprints import settled
from planner.models import Plan
from planner.planning.new_plans import adopt, is_bare, request_of, with_authors_choices
from planner.planning.planner import Planned, from_outline, planning_prompt
from planner.skills import SKILLS
from planner.skills.base import Outcome, StepSpec
from planner.store import fetch, load_draft, lock_for_job

MAX_REPLY = 400_000


def prompt_for_plan(plan: Plan, draft: Draft, problems: str = "") -> str:
    if is_bare(plan, draft):
        return prompt_for_request(request_of(plan), problems)
    return prompt_for(draft, problems)


def prompt_for(draft: Draft, problems: str = "") -> str:
    """One prompt for all the open steps, or "" if none. Shared instructions are given once."""
    guides: dict[str, int] = {}
    parts = []
    for step, prompt in prompts_of(draft):
        guide = guides.setdefault(prompt.instructions, len(guides) + 1)
        parts.append(
            f'# Part "{step.key}", following guide {guide}\n\n{prompt.knowledge}\n\n'
            f"Its schema: {json.dumps(prompt.schema)}"
        )
    opening = (
        f"Do each of the {len(parts)} parts below. Reply with one JSON object in a code block, and "
        "nothing else. Its keys are the parts' names, and each value follows that part's schema."
    )
    guided = (f"# Guide {number}\n\n{text}" for text, number in guides.items())
    return "\n\n".join([with_faults(opening, problems), *guided, *parts]) if parts else ""


@transaction.atomic
def take_reply(plan: Plan, reply: str) -> None:
    plan.pasted = PASTED.enqueue(plan=str(plan.pk), reply=reply)
    plan.save(update_fields=["pasted"])


def _work(job: Job) -> Commit:
    if not Plan.objects.filter(pasted=job).exists():
        return lambda: ""
    plan = fetch(job.payload["plan"])
    draft = load_draft(plan)
    keys = {PLAN_PART, *(step.key for step in open_steps(draft))}
    parts = next((found for found in objects_in(job.payload["reply"]) if keys & set(found)), None)
    if parts is None:
        raise JobFailed("That is not a whole reply to this prompt. Copy all of it, and try again.")
    planned = _planned(plan, draft, parts[PLAN_PART]) if PLAN_PART in parts else None
    draft = planned.draft if planned else draft
    outcomes: list[tuple[StepSpec, Outcome]] = []
    problems = []
    for step in list(open_steps(draft)):
        skill = SKILLS[step.skill]
        try:
            outcomes.append((step, skill.run(draft, step, Paste(parts.get(step.key) or {}))))
            draft = settled(outcomes[-1][1].change(draft))  # so later parts cannot repeat this one
        except (BadReply, JobFailed) as fault:
            problems.append(f"{step.title}: {fault if step.key in parts else 'It was left out.'}")
        else:
            if skill.has_work(draft, step, model=True):
                problems.append(f"{step.title}: Some were missing, or could not be used.")
    return changing_for(job, lambda change: _commit(change, plan, planned, outcomes, problems))


def _planned(plan: Plan, draft: Draft, outline: Any) -> Planned:
    if not is_bare(plan, draft):
        raise JobFailed("The plan has changed since that prompt was copied. Send this one instead.")
    request = request_of(plan)
    try:
        with timezone.override(plan.assessment.owner.zone):
            pasted = Paste(outline or {}).ask(planning_prompt(request, []))
            return with_authors_choices(plan, from_outline(pasted, request))
    except BadReply as bad:
        raise JobFailed(f"Its plan could not be used, so ask it to mend this: {bad}") from None


def _commit(
    change: PlanChange,
    as_read: Plan,
    planned: Planned | None,
    outcomes: list[tuple[StepSpec, Outcome]],
    problems: list[str],
) -> str:
    if planned and not adopt(change, planned, as_read.revision):
        raise JobFailed("The plan was changed meanwhile. Send this prompt instead.")
    draft = change.draft
    current = {step.key: step.fingerprint for step in decompose(draft)}
    for step, outcome in outcomes:
        if current.get(step.key) == step.fingerprint:
            draft = outcome.change(draft)
    history.save_built(change, draft)
    change.then(prepare_build(change, asks_first=True))
    return "\n".join(problems)


PASTED = register(Handler("pasted", Queue.INTERACTIVE, _work, lock=lock_for_job))
