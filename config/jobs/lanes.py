"""Limits how many jobs use one provider at once, across every worker.

A running job holds a numbered lane, which a unique index keeps to one holder. The lane is free
again as soon as the job stops running, however that comes about.
"""

from django.db import IntegrityError, transaction

from config.jobs.models import Job


def take_lane(job: Job, name: str, width: int) -> bool:
    lanes = [f"{name[:200]} {number}" for number in range(width)]
    others = Job.objects.filter(state=Job.State.RUNNING, lane__in=lanes).exclude(pk=job.pk)
    taken = set(others.values_list("lane", flat=True))
    for lane in (lane for lane in lanes if lane not in taken):
        try:
            with transaction.atomic():
                Job.objects.filter(pk=job.pk, lease=job.lease).update(lane=lane)
        except IntegrityError:
            continue
        return True
    return False
