"""Stores an upload while its author checks it, and then adds its questions exactly once."""

from typing import Any

from django.db import transaction

from assessments.document.values import clean_line, clean_text
from config.accounts.models import User
from config.files.text import UnreadableFile
from planner import history
from planner.changing import PlanChange, changing
from planner.draft.parts import MAX_REQUEST_LENGTH, MAX_SOURCE
from planner.edits.importing import ImportQuestions
from planner.entries import log
from planner.importers.formats import is_plan_file, read_questions
from planner.importers.limits import TooMany
from planner.material import text_of
from planner.models import Entry, Upload
from planner.planning.new_plans import prepare_from_request
from planner.planning.planner import Planned, Unplannable
from planner.planning.request import read_request
from planner.store import prepare_plan


def keep(owner: User, data: bytes, name: str = "", request: str = "", **about: Any) -> Upload:
    return Upload.objects.create(
        owner=owner,
        data=data,
        name=clean_line(name)[-200:],
        request=clean_text(request)[:MAX_REQUEST_LENGTH],
        **about,
    )


def holds_questions(data: bytes, typed: str) -> bool:
    """Whether an attached file is questions, and neither a plan nor material to write from.

    With nothing typed beside it, it cannot be material, so its faults are raised.
    """
    try:
        found = None if is_plan_file(data) else read_questions(data)
    except UnreadableFile as fault:
        if typed and not isinstance(fault, TooMany):
            return False
        raise
    if found is None:
        return False
    has_any = found.format != "lines" and bool(found.batch.questions)
    return found.is_convincing or (has_any and not typed)


def are_questions(typed: str) -> bool:
    """Whether what is in the start box is questions. A request may have a list in it too."""
    if "\n" not in typed or is_plan_file(typed.encode()):
        return False
    found = read_questions(typed.encode())
    if found.format in ("cards", "table") and typed.count("\t") > typed.count("\n"):
        return bool(found.batch.questions)  # cells from a spreadsheet
    return (found.is_convincing and not found.is_loose) or bool(read_request(typed).questions)


def _claim(upload: Upload) -> bool:
    """Marks an upload as added. Returns False if it was already, as after a double click."""
    return bool(Upload.objects.filter(pk=upload.pk, added=False).update(added=True, data=b""))


def add_as_plan(upload: Upload, planned: Planned) -> None:
    create = prepare_plan(upload.owner, planned.draft, request=upload.request, **planned.about)
    with transaction.atomic():
        if _claim(upload):
            plan = create()
            summary = f"{plan.kind.label}: “{plan.title}”, from your own {plan.kind.item}s."
            log(plan, Entry.Kind.PLANNED, summary=summary, reason=planned.reason)
            Upload.objects.filter(pk=upload.pk).update(plan=plan)


def use_as_material(upload: Upload) -> None:
    """Raises UnreadableFile or Unplannable."""
    material = text_of(bytes(upload.data))
    if len(material) > MAX_SOURCE:
        raise Unplannable(f"Source material may have {MAX_SOURCE:,} characters at most.")
    create = prepare_from_request(upload.owner, upload.request, upload.picked_type, material)
    with transaction.atomic():
        if _claim(upload):
            Upload.objects.filter(pk=upload.pk).update(plan=create())


def add_to_plan(upload: Upload, edit: ImportQuestions) -> None:
    def work(change: PlanChange) -> None:
        if Upload.objects.filter(pk=upload.pk, added=False).exists():
            history.add_edit(change, edit, actor=upload.owner)

    if upload.plan_id:
        changing(upload.plan_id, work).within(lambda write: write() if _claim(upload) else None)
