"""Adding the questions that an author has checked. With many pictures, a worker does it."""

from urllib.parse import urlencode

from django.http import Http404, QueryDict
from django.urls import reverse

from assessments.background import tasks
from assessments.models import BackgroundTask
from assessments.permissions import Right, require
from assessments.pictures import BadPicture
from config.files.text import UnreadableFile
from config.jobs.registry import JobFailed
from planner.draft.knowledge import counted
from planner.editor.import_review import BY_TOPIC, Review
from planner.edits.base import BadEdit
from planner.models import Upload
from planner.planning.planner import Unplannable
from planner.store import fetch, load_draft
from planner.uploads import lifecycle, plans

FEW_PICTURES = 20  # about a second's work
FAULTS = (BadEdit, BadPicture, Unplannable, UnreadableFile)


def add(screen: Review) -> tuple[str, str]:
    """Returns the message, and the address at which the questions are. Raises one of FAULTS."""
    upload, batch, by_topic = screen.upload, screen.batch, screen.into == BY_TOPIC
    screen.take_answers()
    added = counted(screen.fresh, screen.kind.item)
    added += f", and updated {len(screen.updates):,}" if screen.updates else ""
    if upload.plan_id:
        edit = plans.edit_for(batch, screen.kind, None if by_topic else screen.into)
        lifecycle.add_to_plan(upload, edit)
        shuffled = f" {plans.SHUFFLED}" if edit.shuffle else ""
        message = f"Added {added}.{shuffled} Undo takes it all back."
        return message, reverse("questions", args=[upload.plan_id])
    planned = plans.new_plan(batch, screen.request, screen.title, by_topic=by_topic)
    lifecycle.add_as_plan(upload, planned)
    upload.refresh_from_db(fields=["plan"])
    return f"Your plan is made, with {added}.", reverse("plan", args=[upload.plan_id])


def has_many_pictures(screen: Review) -> bool:
    return sum(len(question.pictures) for question in screen.batch.questions) > FEW_PICTURES


def start_adding(screen: Review) -> BackgroundTask:
    """If it fails, its page posts the author's choices back to the review."""
    upload, review = screen.upload, reverse("import-review", args=[screen.upload.pk])
    posted = [
        [name, value]
        for name, values in screen.posted.lists()
        for value in values
        if name not in ("add", "csrfmiddlewaretoken", "tab") and "\0" not in name + str(value)
    ]
    about = {"heading": "Adding your questions", "back_url": review, "next_url": review}
    return tasks.start(ADD, {"upload": upload.pk, "posted": posted}, upload.owner, None, **about)


def _work(task: BackgroundTask, tell: tasks.Tell) -> str:
    upload = Upload.objects.filter(pk=task.job.payload["upload"]).first()
    if upload is None:
        raise Http404
    if upload.added:
        return "Your questions are added."
    plan = fetch(require(task.user, upload.plan_id, Right.EDIT).pk) if upload.plan_id else None
    posted = QueryDict(urlencode([tuple(pair) for pair in task.job.payload["posted"]]))
    try:
        screen = Review(upload, load_draft(plan) if plan else None, posted)
        if not screen.is_as_seen:
            raise JobFailed("The plan changed meanwhile, so nothing is added yet. Check it again.")
        message, address = add(screen)
    except FAULTS as fault:
        raise JobFailed(f"Nothing was added. {fault}") from None
    BackgroundTask.objects.filter(pk=task.pk).update(next_url=address)
    return message


ADD = tasks.task_handler("add questions", _work)
