"""Going through any number of responses, a transaction at a time.

Pages are shown between two batches, and the work may stop there for good. So no batch goes by the
order in which people came, or leaves a few of an anonymous cohort by themselves.
"""

import math
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter

from django.db import transaction
from django.db.models import QuerySet

from assessments.models import Response

Batch = dict[int, int | None]  # the cohort of each response, by their keys


def batches_of(responses: QuerySet[Response], size: int) -> list[Batch]:
    """Each has `size` at most. Only a cohort that is larger than that is divided, and evenly."""
    batches: list[Batch] = []
    for part in _inseparable(responses, size):
        if not batches or len(batches[-1]) + len(part) > size:
            batches.append({})
        batches[-1] |= part
    return batches


def _inseparable(responses: QuerySet[Response], size: int) -> Iterator[Batch]:
    rows = responses.order_by("assessment", "cohort", "public_id").values_list("pk", "cohort")
    for cohort, alike in groupby(rows, itemgetter(1)):
        members: list[tuple[int, int | None]] = list(alike)
        count = math.ceil(len(members) / size) if cohort else len(members)
        yield from (dict(members[part::count]) for part in range(count))


def work_through(
    responses: QuerySet[Response],
    size: int,
    write: Callable[[Batch], None],
    tell: Callable[[int, int], None] | None = None,
) -> int:
    """`write` gets each batch, locked, and must take it out of `responses`. Returns how many.

    `tell` hears how many have been done so far, and of how many.
    """
    batches, done = batches_of(responses, size), 0
    while batches:
        batch = batches.pop()
        with transaction.atomic():
            # Asked again under a lock, since one may have been sent or released meanwhile.
            still = responses.filter(pk__in=batch).select_for_update(of=["self"]).order_by("pk")
            locked: Batch = dict(still.values_list("pk", "cohort"))
            if is_as_planned := locked.items() <= batch.items():
                write(locked)
        if not is_as_planned:
            batches = batches_of(responses, size)
            continue
        done += len(locked)
        if tell:
            tell(done, done + sum(map(len, batches)))
    return done
