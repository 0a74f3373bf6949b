from enum import StrEnum

from django.conf import settings


class Queue(StrEnum):
    INTERACTIVE = "interactive"  # a person is waiting on it, so it never queues behind a build
    BUILD = "build"

    @property
    def own(self) -> str:
        return f"{settings.QUEUE_PREFIX}{self}"


def own_queues() -> list[str]:
    return [queue.own for queue in Queue]
