"""Limits how many jobs use one provider at once, across every worker.

A running job holds a numbered lane, which a unique index keeps to one holder. The lane is free
again as soon as the job stops running, however that comes about. The oldest waiter goes first.
"""

from django.db import IntegrityError, transaction

from config.jobs.models import Job


def take_lane(job: Job, name: str, width: int) -> bool:
    lanes = [f"{name[:180]} {number}" for number in range(width)]
    waiting = f"{name[:180]} waiting "
    own, others = Job.objects.filter(pk=job.pk, lease=job.lease), Job.objects.exclude(pk=job.pk)
    held = others.filter(state=Job.State.RUNNING, lane__in=lanes).values_list("lane", flat=True)
    free = sorted(set(lanes) - set(held))
    ahead = others.filter(state__in=Job.OPEN, lane__startswith=waiting, pk__lt=job.pk).count()
    for lane in free[ahead:]:
        try:
            with transaction.atomic():
                own.update(lane=lane)
        except IntegrityError:
            continue
        return True
    if not own.filter(lane__startswith=waiting).exists():
        own.update(lane=f"{waiting}{job.pk}")
    return False
