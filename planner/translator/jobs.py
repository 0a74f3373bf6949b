"""A model translates one batch in each job, so the page fills in as it goes."""

from contextlib import suppress
from uuid import UUID

from django.db import transaction

from assessments.document.languages import Table
from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, JobFailed, cancel, register
from config.limits import rates
from config.llm.asking import Asker
from config.llm.faults import ModelFault
from planner import history
from planner.assemble import sheet_of
from planner.changing import PlanChange, changing_for
from planner.draft.knowledge import counted
from planner.edits.base import BadEdit, Gone
from planner.edits.translations import FillTranslations
from planner.models import Plan
from planner.store import fetch, load_draft, lock, lock_for_job
from planner.translating.sheets import first_within
from planner.translator.prompts import translation_prompt, usable

CHARACTERS = 4000  # in one batch


@transaction.atomic
def start_translating(plan_id: UUID, language: str) -> None:
    plan = lock(plan_id)
    if plan.translating and plan.translating.is_open:
        raise BadEdit("A translation is under way. Wait for it, or stop it.")
    if not rates.PLANNING.of(plan.assessment.owner_id).take():
        raise BadEdit(rates.TOO_MUCH_PLANNING)
    _queue(plan, language, [])


@transaction.atomic
def stop_translating(plan_id: UUID) -> None:
    if job_id := lock(plan_id).translating_id:
        cancel([job_id])


def _queue(plan: Plan, language: str, passed_over: list[str]) -> None:
    plan.translating = TRANSLATE.enqueue(plan=str(plan.pk), language=language, skip=passed_over)
    plan.save(update_fields=["translating"])


def _work(job: Job) -> Commit:
    if not Plan.objects.filter(translating=job).exists():
        return lambda: ""
    plan, skip = fetch(job.payload["plan"]), job.payload["skip"]
    draft = load_draft(plan)
    sheet = sheet_of(draft, job.payload["language"])
    waiting = [row for row in sheet.missing if row.id not in skip] if sheet else []
    if sheet is None or not waiting:
        left = len(sheet.missing) if sheet else 0
        return lambda: f"The model could not translate {counted(left, 'text')}." if left else ""
    asker = Asker("translate", plan.assessment.owner_id, job, topic=str(plan.pk))
    rows = first_within(waiting[: 2 * asker.batch], CHARACTERS)
    try:
        texts, _faults = usable(asker.ask(translation_prompt(draft, sheet, rows)), rows)
    except ModelFault as fault:
        raise JobFailed(str(fault)) from None
    passed_over = [*skip, *(row.id for row in rows if row.own not in texts)]
    return changing_for(job, lambda change: _store(change, job, texts, passed_over))


def _store(change: PlanChange, job: Job, texts: Table, passed_over: list[str]) -> str:
    language = job.payload["language"]
    if change.plan.translating_id == job.pk:
        with suppress(Gone):  # the language was removed meanwhile
            history.add_edit(change, FillTranslations(language=language, texts=texts))
            change.then(_queue, change.plan, language, passed_over)
    return ""


TRANSLATE = register(Handler("translate", Queue.BUILD, _work, lock=lock_for_job))
