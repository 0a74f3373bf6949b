"""The page that shows a background task's progress, and the file that it ends in."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from assessments.background.files import read_file, size_of
from assessments.background.tasks import take_message
from assessments.models import BackgroundTask
from assessments.permissions import Right, require
from config.accounts.access import AuthorRequest
from config.jobs.models import Job


def can_watch(request: HttpRequest) -> bool:
    """Whether it is a browser opening a page. A program waits for the work itself instead."""
    is_page = "application/xhtml+xml" in request.headers.get("Accept", "")
    return request.method != "HEAD" and (is_page or bool(getattr(request, "htmx", False)))


@require_safe
def progress(request: AuthorRequest, task_id: UUID) -> HttpResponse:
    task = _require_task(request, task_id)
    if task.job.state == Job.State.DONE and task.next_url:
        if message := take_message(task):
            messages.success(request, message)
        return redirect(task.next_url)
    return render(request, "tasks/progress.html", {"task": task, "size": size_of(task)})


@require_safe
def file(request: AuthorRequest, task_id: UUID) -> HttpResponseBase:
    task = _require_task(request, task_id)
    if not (size := size_of(task)):
        return redirect("task", task_id)
    disposition = content_disposition_header(True, task.file_name)
    headers = {"Content-Disposition": disposition, "Content-Length": size}
    return StreamingHttpResponse(read_file(task), task.media_type, headers=headers)


def _require_task(request: AuthorRequest, task_id: UUID) -> BackgroundTask:
    own = BackgroundTask.objects.filter(user=request.user).select_related("job")
    task = get_object_or_404(own, pk=task_id)
    if task.assessment_id:
        require(request.user, task.assessment_id, Right.SEE)
    return task
