"""The editor's tabs."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from assessments.document.languages import TRANSLATED, name_of
from assessments.flows import flow_for
from assessments.kinds import KINDS
from assessments.permissions import Right, require, rights_of
from assessments.publishing import live_document
from assessments.questions import TYPES, type_of
from assessments.responding.screens import minutes_for
from assessments.sharing.gate import is_full, state_of
from assessments.sharing.passwords import spare_password
from config.accounts.access import AuthorRequest
from config.llm.builtin.jobs import Offer
from config.server import address
from planner import publishing
from planner.build.steps import outlook
from planner.comparing import changes_between
from planner.draft.knowledge import facts
from planner.draft.slots import EXPERT_SLOTS, PAGE_SLOTS
from planner.draft.switching import set_aside_by
from planner.editor.cards import cards_for, slot
from planner.editor.context import PlanContext, editor_view, plan_view
from planner.editor.cover_designer import cover_designer_for
from planner.editor.designer import designer_for
from planner.models import Plan
from planner.planning.new_plans import is_as_planned, is_bare
from planner.starters import close_match
from planner.starters.areas import matches_for


@require_safe
@plan_view(Right.SEE)
def plan(request: AuthorRequest, work: PlanContext) -> HttpResponse:
    if Right.EDIT in rights_of(request.user, work.plan.assessment):
        return _plan_to_edit(request, work)
    if request.htmx:  # a page that they opened as an editor, which must keep what they typed
        require(request.user, work.plan.pk, Right.EDIT)
    return _plan_to_read(request, work)


def _plan_to_read(request: AuthorRequest, work: PlanContext) -> HttpResponse:
    draft = work.draft
    context = {
        "work": work,
        "plan": work.plan,
        "assessment": work.plan.assessment,
        "draft": draft,
        "state": state_of(work.plan.assessment),
        "groups": [(area, draft.questions_in(area.id)) for area in draft.dimensions],
        "loose": draft.questions_in(None),
    }
    return render(request, "colleagues/plan.html", context)


def _plan_to_edit(request: AuthorRequest, work: PlanContext) -> HttpResponse:
    draft = work.draft
    missing = draft.planned_count - len(draft.questions)
    seconds = sum(type_of(question).seconds for question in draft.questions)
    flagged = [skill for skill in draft.skills if f"task:{skill}" in work.found]
    asked = request.GET.get("step")
    skill = asked if asked in draft.skills else (flagged or draft.skills)[0]
    unwritten = work.plan.source == Plan.Source.REQUEST and not draft.questions
    offering, other = missing and not work.has_model, work.plan.other_type
    return work.show(
        "editor/plan.html",
        kinds=[(kind, list(set_aside_by(draft, kind))) for kind in KINDS.values()],
        shelves=[(KINDS[shelf.plan_type], shelf) for shelf in draft.aside if shelf.questions],
        languages=TRANSLATED | {draft.language: name_of(draft.language)},
        minutes=minutes_for(seconds + missing * TYPES[draft.kind.question_type].seconds),
        missing=missing,
        cards=cards_for(work, "dimension"),
        flagged=flagged,
        outlook=outlook(draft),
        matches=matches_for(draft) if offering else [],
        task=draft.task(skill),
        chips=[fact.chip for fact in facts(draft, skill) if fact.chip],
        task_findings=work.found.get(f"task:{skill}", []),
        starter=close_match(work.plan.request, draft.kind) if unwritten and offering else None,
        built_in=Offer.now() if offering else None,
        bare=is_bare(work.plan, draft),
        other_kind=KINDS[other] if other and is_as_planned(work.plan) else None,
    )


@require_safe
@editor_view
def report(request: AuthorRequest, work: PlanContext) -> HttpResponse:
    return work.show(
        "editor/report.html",
        slots={name: slot(work.draft, name) for name in (*PAGE_SLOTS, *EXPERT_SLOTS)},
        cards=cards_for(work, "dimension", "report") if work.draft.kind.scored else [],
        stale=work.found.get("report:", []),
        cover=cover_designer_for(work),
        designer=designer_for(work) if work.draft.kind.scored else None,
        screen="result",
    )


@require_safe
@editor_view
def share(request: AuthorRequest, work: PlanContext) -> HttpResponse:
    assessment = work.plan.assessment
    live = live_document(assessment)
    return work.show(
        "editor/share.html",
        changes=list(changes_between(live, work.document)) if live else [],
        checklist=publishing.checklist(work.draft, work.document),
        state=state_of(assessment),
        full=is_full(assessment),
        closing_releases=live and live.holds_back_responses,
        has_invitations=assessment.invitations.exists(),
        spare_password=spare_password(assessment),
        reach=address.reach(address.base_url()),
        flow=flow_for(work.document),
    )
