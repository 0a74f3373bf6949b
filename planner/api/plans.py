"""Making, reading, changing and building plans."""

from collections.abc import Callable
from typing import Any
from uuid import UUID, uuid4

from django.urls import reverse
from ninja import Router, Status
from ninja.errors import HttpError
from pydantic.json_schema import GenerateJsonSchema

from assessments.document.document import Document
from assessments.document.values import clean_line
from assessments.permissions import Right, require, rights_of
from assessments.publishing import live_document
from config.accounts.models import User
from config.database.staging import Staged
from config.llm.endpoints import has_model
from config.server.address import absolute
from planner import history, plans
from planner.api import shapes
from planner.api.access import ANY, ERASE, READ, WRITE, ApiRequest, once
from planner.assemble import assemble
from planner.build.progress import progress_of
from planner.build.waiting import build_when_planned, is_build_waiting
from planner.changing import PlanChange, changing
from planner.checks.findings import Finding
from planner.draft.draft import Draft
from planner.draft.parts import Sharing
from planner.edits.base import BadEdit, Gone
from planner.models import Build, Plan
from planner.planfile.reader import read_plan
from planner.planfile.schema import PlanFile
from planner.planfile.writer import write_plan
from planner.planning.new_plans import prepare_from_request
from planner.publishing import check_translations, checklist
from planner.skills import SKILLS
from planner.store import delete_plan, fetch, load_draft, prepare_plan, with_pictures_inline
from planner.translating.sheets import first_within, sheets_for

PAGE = 100
UNTRANSLATED_CHARACTERS = 8000  # listed at once, for each language
WOULD_OPEN = (
    "This file has no “share”, so the link would lose its password, dates or limits at once. "
    "Copy them from the plan's present file, or send “force”."
)
router = Router(tags=["Plans"], by_alias=True)


class UnsoundFile(Exception):
    def __init__(self, findings: list[Finding]) -> None:
        super().__init__(" ".join(f.by_line for f in findings if f.severity == "error"))
        self.remarks = [shapes.Remark.of(finding, in_file=True) for finding in findings]


class Untitled(GenerateJsonSchema):
    """A field's title only repeats its key, and an assistant pays for every word."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


@router.get("/plans", auth=READ, response=shapes.Plans)
def list_plans(
    request: ApiRequest, search: str = "", archived: bool = False, cursor: UUID | None = None
) -> shapes.Plans:
    """Your plans, and those shared with you."""
    found = plans.find_plans(request.auth, clean_line(search), archived=archived).order_by("pk")
    page: list[Any] = list((found.filter(pk__gt=cursor) if cursor else found)[: PAGE + 1])
    items = [
        shapes.ListedPlan(
            id=p.pk, title=p.title, type=p.plan_type, responses=p.responses, updated_at=p.updated_at
        )
        for p in page[:PAGE]
    ]
    return shapes.Plans(items=items, next=str(items[-1].id) if page[PAGE:] else None)


@router.post("/plans", auth=WRITE, response={201: shapes.PlanState})
def make_plan(request: ApiRequest, body: shapes.NewPlan) -> Status[shapes.PlanState]:
    """From a plan file or a request. While a model plans a request, the state is `planning`."""
    reading = read_plan(body.file) if body.file else None
    if reading and (reading.errors or reading.draft is None):
        raise UnsoundFile(reading.findings)

    def prepare() -> Callable[[], str]:
        if reading and reading.draft:
            create = prepare_plan(request.auth, reading.draft)
        else:
            create = prepare_from_request(request.auth, body.request or "", body.type or "")
        return lambda: str(create().pk)

    state = _state(request.auth, UUID(once(request, Staged(prepare))))
    ignored = [shapes.Remark.of(one, in_file=True) for one in reading.in_file] if reading else []
    return Status(201, state.but(findings=[*ignored, *state.findings]))


@router.get("/plans/{plan_id}", auth=READ, response=shapes.PlanState)
def read_plan_state(request: ApiRequest, plan_id: UUID) -> shapes.PlanState:
    """Ask again until the state is neither `planning` nor `building`."""
    return _state(request.auth, plan_id)


@router.delete("/plans/{plan_id}", auth=ERASE, response={204: None})
def erase_plan(request: ApiRequest, plan_id: UUID) -> None:
    """With all of its responses, for good. Only its owner can."""
    delete_plan(fetch(require(request.auth, plan_id, Right.MANAGE).pk))


@router.get("/plans/{plan_id}/file", auth=READ, response=shapes.StoredFile)
def read_file(request: ApiRequest, plan_id: UUID) -> shapes.StoredFile:
    """The draft, with all that was written. It may hold the link's password, so viewers cannot."""
    plan = fetch(require(request.auth, plan_id, Right.EDIT).pk)
    text = write_plan(with_pictures_inline(load_draft(plan)))
    return shapes.StoredFile(file=text, revision=plan.revision)


@router.put("/plans/{plan_id}/file", auth=WRITE, response=shapes.StoredFile)
def replace_file(request: ApiRequest, plan_id: UUID, body: shapes.Replacement) -> shapes.StoredFile:
    """Changes the draft in place. The link and the responses stay, and a build publishes it.
    Its `share` and `groups` apply at once."""
    plan = fetch(require(request.auth, plan_id, Right.EDIT).pk)
    if body.revision not in (None, plan.revision):
        raise HttpError(409, f"The plan has changed, and is now at revision {plan.revision}.")
    given, unset = read_plan(body.file).draft, Sharing()
    if given and given.sharing == unset != load_draft(plan).sharing and not body.force:
        raise HttpError(422, WOULD_OPEN)
    try:
        plans.replace_from_file(plan.pk, body.file, plan.revision, request.auth)
    except plans.WouldIgnore as ignored:
        if not body.force:
            raise HttpError(422, f"{ignored} Send “force” to go on without that.") from None
        waiver = ignored.waiver
        plans.replace_from_file(plan.pk, body.file, plan.revision, request.auth, waiver=waiver)
    return read_file(request, plan_id)


@router.post("/plans/{plan_id}/edits", auth=WRITE, response=shapes.PlanState)
def edit_plan(request: ApiRequest, plan_id: UUID, body: shapes.Edits) -> shapes.PlanState:
    """The editor's own edits. They are in the plan's history, and can be undone there."""
    require(request.auth, plan_id, Right.EDIT)
    tab = uuid4().hex  # so that these do not conflict with each other

    def edit(change: PlanChange) -> None:
        for index, one in enumerate(body.edits):
            try:
                history.add_edit(change, one, body.revision, tab, actor=request.auth)
            except history.Conflict:
                raise
            except BadEdit as bad:
                why = _no_such_id(bad, change.draft) if isinstance(bad, Gone) else bad
                raise HttpError(422, f"edits.{index}: {why}") from None

    once(request, changing(plan_id, edit))
    return _state(request.auth, plan_id)


@router.post("/plans/{plan_id}/builds", auth=WRITE, response={202: shapes.PlanState})
def build_plan(
    request: ApiRequest, plan_id: UUID, body: shapes.NewBuild
) -> Status[shapes.PlanState]:
    """Workers write what is missing, and then publish it if you ask."""
    require(request.auth, plan_id, Right.EDIT)

    def build(change: PlanChange) -> None:
        change.then(plans.set_publish_when_built, plan_id, publish=body.publish)
        build_when_planned(change)

    once(request, changing(plan_id, build))
    return Status(202, _state(request.auth, plan_id))


@router.post("/validations", auth=ANY, response=shapes.Verdict)
def validate_file(request: ApiRequest, body: shapes.File) -> shapes.Verdict:
    """Checks a plan file as `formwright validate` does, and stores nothing."""
    reading = read_plan(body.file)
    findings, untranslated = reading.findings, {}
    if (draft := reading.draft) and draft.translations and not reading.errors:
        document = assemble(draft)
        findings += map(reading.with_line, check_translations(draft, document))
        untranslated = _untranslated(draft, document)
    remarks = [shapes.Remark.of(finding, in_file=True) for finding in findings]
    return shapes.Verdict(valid=not reading.errors, findings=remarks, untranslated=untranslated)


@router.get("/schemas/plan-file", auth=ANY, response=dict[str, Any])
def read_plan_file_schema(request: ApiRequest) -> dict[str, Any]:
    """The JSON Schema of a plan file in its full form. Files may also use short forms."""
    return PlanFile.model_json_schema(schema_generator=Untitled)


@router.get("/schemas/edits", auth=ANY, response=dict[str, Any])
def read_edits_schema(request: ApiRequest) -> dict[str, Any]:
    """The JSON Schema of the edits alone."""
    return shapes.Edits.model_json_schema(schema_generator=Untitled)


@router.get("/skills", auth=ANY, response=dict[str, str])
def read_skills(request: ApiRequest) -> dict[str, str]:
    """What each step of a build tells a model, by its name."""
    return {name: skill.manual for name, skill in SKILLS.items()}


def _state(user: User, plan_id: UUID) -> shapes.PlanState:
    # This comes first, so that all that is read after it is at least as new.
    stage = _stage(fetch(require(user, plan_id, Right.SEE).pk))
    plan = fetch(plan_id)
    assessment, draft = plan.assessment, load_draft(plan)
    document = assemble(draft)
    is_changed = live_document(assessment) != document
    at_rest: shapes.State = "published" if assessment.live_id else "draft"
    has_stopped = stage == "needs_you" and is_changed
    stuck = progress_of(plan, draft, model=has_model()).stuck if has_stopped else []
    state = at_rest if stage is None or (stage == "needs_you" and not stuck) else stage
    findings = checklist(draft, document)
    findings += [Finding("gap", f"step:{step.spec.key}", step.message) for step in stuck]
    may_edit = Right.EDIT in rights_of(user, assessment)
    return shapes.PlanState(
        id=plan.pk,
        title=plan.title,
        type=plan.plan_type,
        state=state,
        revision=plan.revision,
        share_url=assessment.share_url if assessment.live_id and may_edit else None,
        editor_url=absolute(reverse("plan", args=[plan.pk])),
        has_unpublished_changes=is_changed,
        findings=list(map(shapes.Remark.of, findings)),
        untranslated=_untranslated(draft, document) if may_edit else {},
    )


def _untranslated(draft: Draft, document: Document) -> dict[str, list[str]]:
    return {
        sheet.language: [row.own for row in first_within(sheet.missing, UNTRANSLATED_CHARACTERS)]
        for sheet in sheets_for(document, draft.translations)
        if sheet.missing
    }


def _no_such_id(gone: Gone, draft: Draft) -> str:
    """A file names areas and levels without their ids, so this is where a program learns them."""
    areas = "; ".join(
        f"{area.id} ({area.name or 'the total'}; levels {', '.join(b.id for b in area.bands)})"
        for area in draft.all_dimensions
    )
    return (
        f"The plan has nothing with the id “{gone.item_id}”. Questions' ids and languages are in "
        f"its file. Its areas' ids are: {areas or 'none'}."
    )


def _stage(plan: Plan) -> shapes.State | None:
    if plan.planning and plan.planning.is_open:
        return "planning"
    is_waiting, build = is_build_waiting(plan), plan.builds.order_by("pk").last()
    if is_waiting or (build and build.state == Build.State.RUNNING):
        return "building"
    return "needs_you" if build and build.state == Build.State.NEEDS_YOU else None
