"""Between a Draft and its rows. Loading or saving costs the same few queries for any plan."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from assessments.document.dimension import TOTAL
from assessments.document.values import Value
from assessments.erasure import erase_responses, forget_chats, forget_themes, withdraw
from assessments.grouping.adding import paths_in_use
from assessments.models import Assessment, Picture
from assessments.pictures import (
    data_uri,
    find_picture,
    is_digest,
    new_picture,
    prepare_pictures,
    read_picture,
)
from config.accounts.models import User
from config.database import bulk
from config.jobs.models import Job
from config.scrubbing import scrub_soon
from planner import models
from planner.draft.draft import Draft
from planner.draft.fingerprints import settled
from planner.draft.images import map_images
from planner.draft.parts import DraftDimension, DraftQuestion, Look, Passage, Sharing, Task
from planner.groups import save_groups
from planner.models import LookAndFeel, Plan
from planner.models.plan import Part

V = TypeVar("V", DraftDimension, DraftQuestion, Passage, Task)

PLAN_COLUMNS = (
    "plan_type", "title", "language", "audience", "material", "settings", "aside", "serials",
    "translations", "report", "cover",
)  # fmt: skip
# The Assessment's column for each field of `Sharing`.
SHARING_COLUMNS = {name: name for name in Sharing.model_fields}
SHARING_COLUMNS |= {"opens": "opens_at", "closes": "closes_at"}
# The fields that have columns of their own. A part's other fields go in its `details`.
COLUMNS: dict[type[Part], tuple[str, ...]] = {
    models.Dimension: ("name", "measures", "count", "direction"),
    models.Question: ("type", "text", "origin", "basis"),
    models.Passage: ("text", "origin", "basis"),
    models.Task: ("title", "description", "notes"),
}


def create_plan(owner: User, draft: Draft, **about: Any) -> Plan:
    """Raises BadPicture."""
    return prepare_plan(owner, draft, **about)()


def prepare_plan(owner: User, draft: Draft, **about: Any) -> Callable[[], Plan]:
    """Does the slow part of `create_plan`, and returns the rest. Raises BadPicture."""
    plan = Plan(assessment=Assessment(owner=owner), **about)
    _, save = prepare_saving(plan, None, draft)

    @transaction.atomic
    def write() -> Plan:
        plan.assessment.save(force_insert=True)
        plan.save(force_insert=True)
        save()
        return plan

    return write


def delete_plan(plan: Plan, tell: Callable[[int, int], None] | None = None) -> None:
    """Also deletes its responses, and its ended jobs, which hold what was pasted or asked for.

    It is withdrawn first, since the responses go a few at a time. `tell` hears how many have gone.
    """
    withdraw(plan.assessment)
    erase_responses(plan.assessment.responses.all(), tell)
    with transaction.atomic():
        Job.objects.filter(payload__plan=str(plan.pk)).exclude(state__in=Job.OPEN).delete()
        forget_chats(plan.assessment.responses.all())
        forget_themes(plan.assessment.responses.all())
        plan.assessment.delete()
        scrub_soon()


def fetch(plan_id: UUID) -> Plan:
    return Plan.objects.select_related("assessment__owner", "look").get(pk=plan_id)


def lock(plan_id: UUID) -> Plan:
    """The plan, which nobody else can change until the current transaction ends."""
    lock_row(plan_id)
    return fetch(plan_id)


def lock_row(plan_id: UUID) -> None:
    list(Plan.objects.select_for_update(no_key=True).filter(pk=plan_id).values_list("pk"))


def lock_for_job(job: Job) -> None:
    lock_row(job.payload["plan"])


def load_draft(plan: Plan) -> Draft:
    rows = list(plan.dimensions.all())
    keys = {row.pk: row.key for row in rows}
    dimensions = [_fields(row) for row in rows]
    return Draft.model_validate(
        {column: getattr(plan, column) for column in PLAN_COLUMNS}
        | {
            "look": {name: getattr(plan.look, name) for name in Look.model_fields},
            "sharing": _sharing(plan.assessment),
            "groups": paths_in_use(plan.assessment),
            "group_question": plan.assessment.group_question,
            "dimensions": [d for d in dimensions if d["id"] != TOTAL],
            "total": next((d for d in dimensions if d["id"] == TOTAL), None),
            "questions": [
                _fields(row) | {"dimension": keys.get(row.dimension_id or 0)}
                for row in plan.questions.all()
            ],
            "passages": [_fields(row) for row in plan.passages.all()],
            "tasks": [_fields(row) for row in plan.tasks.all()],
        }
    )


def save_draft(plan: Plan, before: Draft | None, after: Draft) -> Draft:
    """Writes what differs and moves the revision on. Returns the draft as it is now stored."""
    _, write = prepare_saving(plan, before, after)
    with transaction.atomic():
        return write()


def prepare_saving(
    plan: Plan, before: Draft | None, after: Draft
) -> tuple[Draft, Callable[[], Draft]]:
    """The slow part of `save_draft`: returns the draft as it will be stored, and the write."""
    after, pictures = _storable(plan.assessment, before, after)
    old = before or Draft()
    changed = {c for c in PLAN_COLUMNS if before is None or getattr(old, c) != getattr(after, c)}
    columns = after.model_dump(mode="json", include=changed)
    writes: list[Callable[[], None]] = [
        prepare_pictures(pictures),
        _prepare_rows(plan, models.Dimension, old.all_dimensions, after.all_dimensions),
        _prepare_rows(plan, models.Question, old.questions, after.questions),
        _prepare_rows(plan, models.Passage, old.passages, after.passages),
        _prepare_rows(plan, models.Task, old.tasks, after.tasks),
    ]

    def write() -> Draft:
        for column, value in columns.items():
            setattr(plan, column, value)
        plan.revision += 1
        plan.updated_at = timezone.now()
        plan.save(update_fields=[*columns, "revision", "updated_at"])
        if before is None or before.look != after.look:
            plan.look = LookAndFeel(plan=plan, **after.look.model_dump(mode="json"))
            plan.look.save()
        if before is None or before.sharing != after.sharing:
            for name, column in SHARING_COLUMNS.items():
                setattr(plan.assessment, column, getattr(after.sharing, name))
            plan.assessment.save(update_fields=SHARING_COLUMNS.values())
        for write_rows in writes:
            write_rows()
        return save_groups(plan.assessment, old, after)

    return after, write


def with_pictures_inline(draft: Draft) -> Draft:
    """The draft with its pictures as data URIs, so that a file or a copy is self-contained."""

    def inline(src: str) -> str:
        picture = find_picture(src)
        return data_uri(bytes(picture.data), picture.media_type) if picture else src

    return map_images(draft, inline)


def _storable(
    assessment: Assessment, before: Draft | None, draft: Draft
) -> tuple[Draft, list[Picture]]:
    """The draft with its content fingerprinted and its times in a zone, and its new pictures."""
    pictures: dict[str, Picture] = {}

    def aware(moment: datetime | None) -> datetime | None:
        return moment and moment.replace(tzinfo=moment.tzinfo or assessment.owner.zone)

    def digest_of(src: str) -> str:
        if is_digest(src):
            return src
        if src not in pictures:
            pictures[src] = new_picture(assessment, *read_picture(src))
        return pictures[src].digest

    draft = map_images(draft, digest_of)
    draft = settled(draft).but(
        sharing=draft.sharing.but(
            opens=aware(draft.sharing.opens), closes=aware(draft.sharing.closes)
        ),
        serials={
            prefix: max(draft.last_number(prefix), before.last_number(prefix) if before else 0)
            for prefix in ("q", "d")
        },
    )
    return draft, list(pictures.values())


def _fields(row: Part) -> dict[str, Any]:
    columns = {column: getattr(row, column) for column in COLUMNS[type(row)]}
    return {"id": row.key, **columns, **getattr(row, "details", {})}


def _prepare_rows(
    plan: Plan, model: type[Part], before: Sequence[V], after: Sequence[V]
) -> Callable[[], None]:
    """Its write deletes the parts that have gone, and stores those that changed or moved."""
    gone = {item.id for item in before} - {item.id for item in after}
    changed = {n: item for n, item in enumerate(after) if item not in before[n : n + 1]}
    rows = [
        model(plan=plan, key=item.id, position=position, **_columns(model, item))
        for position, item in changed.items()
    ]
    upsert = bulk.upsert(model, rows, ["plan", "key"])
    items: list[Value] = list(changed.values())
    homes = [item.dimension or "" for item in items if isinstance(item, DraftQuestion)]

    def write() -> None:
        if gone:
            model._default_manager.filter(plan=plan, key__in=gone).delete()
        if homes:
            owners = dict(plan.dimensions.values_list("key", "pk"))
            upsert(dimension=[owners.get(home) for home in homes])
        else:
            upsert()

    return write


def _columns(model: type[Part], item: Value) -> dict[str, Any]:
    values = {column: getattr(item, column) for column in COLUMNS[model]}
    if hasattr(model, "details"):
        rest = {"id", "dimension", *values}
        values["details"] = item.model_dump(mode="json", exclude=rest, exclude_defaults=True)
    return values


def _sharing(assessment: Assessment) -> dict[str, Any]:
    values = {name: getattr(assessment, column) for name, column in SHARING_COLUMNS.items()}
    zone = assessment.owner.zone
    return {k: v.astimezone(zone) if isinstance(v, datetime) else v for k, v in values.items()}
