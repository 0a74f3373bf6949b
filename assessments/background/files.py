"""The file that a task ends in, stored and read a piece at a time."""

from collections.abc import Iterable, Iterator

from django.db import transaction
from django.db.models import Sum
from django.db.models.functions import Length
from django.utils import timezone

from assessments.background.tasks import KEPT_FOR, check_held
from assessments.models import BackgroundTask
from config.jobs.models import Job

PIECE = 2**20  # bytes


def store_file(task: BackgroundTask, name: str, media_type: str, parts: Iterable[bytes]) -> None:
    check_held(task)
    task.pieces.all().delete()  # of a worker that died
    for piece in _in_pieces(parts):
        with transaction.atomic():
            # An erasure cancels the job first, so it either stops this piece or finds it.
            Job.objects.select_for_update().filter(pk=task.job_id).exists()
            check_held(task)
            task.pieces.create(data=piece)
    BackgroundTask.objects.filter(pk=task.pk).update(file_name=name, media_type=media_type)


def size_of(task: BackgroundTask) -> int:
    """0 unless its file is whole, and still kept."""
    since = timezone.now() - KEPT_FOR
    whole = task.pieces.filter(task__job__state=Job.State.DONE, task__job__finished_at__gte=since)
    return whole.aggregate(size=Sum(Length("data")))["size"] or 0


def read_file(task: BackgroundTask) -> Iterator[bytes]:
    for key in list(task.pieces.order_by("pk").values_list("pk", flat=True)):
        yield bytes(task.pieces.get(pk=key).data)


def _in_pieces(parts: Iterable[bytes]) -> Iterator[bytes]:
    held = bytearray()
    for part in parts:
        held += part
        while len(held) >= PIECE:
            yield bytes(held[:PIECE])
            del held[:PIECE]
    if held:
        yield bytes(held)
