"""The editor's tabs."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from assessments.document.languages import TRANSLATED, name_of
from assessments.document.values import find
from assessments.flows import flow_for
from assessments.kinds import KINDS
from assessments.publishing import live_document
from assessments.questions import TYPES, type_of
from assessments.responding.screens import minutes_for
from assessments.sharing.gate import is_full, state_of
from config import address
from config.accounts.access import AuthorRequest
from planner import publishing
from planner.build.steps import outlook
from planner.checks.wording import advise
from planner.comparing import changes_between
from planner.draft.knowledge import facts
from planner.draft.slots import EXPERT_SLOTS, PAGE_SLOTS
from planner.editor.cards import HUES, cards_for, slot
from planner.editor.workspace import Workspace, editor_view
from planner.models import Plan
from planner.starters import nearest
from planner.starters.areas import matches_for
from planner.store import load_draft, lock


@require_safe
@editor_view
def plan(request: AuthorRequest, work: Workspace) -> HttpResponse:
    draft = work.draft
    missing = draft.planned_count - len(draft.questions)
    seconds = sum(type_of(question).seconds for question in draft.questions)
    flagged = [skill for skill in draft.skills if f"task:{skill}" in work.found]
    asked = request.GET.get("step")
    skill = asked if asked in draft.skills else (flagged or draft.skills)[0]
    unwritten = work.plan.source == Plan.Source.REQUEST and not draft.questions
    return work.show(
        "editor/plan.html",
        kinds=KINDS.values(),
        languages=TRANSLATED | {draft.language: name_of(draft.language)},
        minutes=minutes_for(seconds + missing * TYPES[draft.kind.question_type].seconds),
        missing=missing,
        cards=cards_for(work, "dimension"),
        flagged=flagged,
        outlook=outlook(draft),
        matches=matches_for(draft) if missing and not work.has_model else [],
        task=draft.task(skill),
        chips=[fact.chip for fact in facts(draft, skill) if fact.chip],
        task_findings=work.found.get(f"task:{skill}", []),
        offer=nearest(work.plan.request, draft.plan_type)
        if unwritten and not work.has_model
        else None,
    )


@require_safe
@editor_view
def questions(request: AuthorRequest, work: Workspace) -> HttpResponse:
    """Only the open question gets its full form, so that a long plan stays quick to redraw."""
    draft = work.draft
    opened = find(draft.questions, request.GET.get("open"))
    names = {
        dimension.id: (n % HUES, dimension.name) for n, dimension in enumerate(draft.dimensions)
    }
    advice = list(advise(draft))
    rows = [
        (
            q,
            type_of(q),
            names.get(q.dimension or ""),
            [f for f in (*work.findings, *advice) if f.place == f"question:{q.id}"],
        )
        for q in draft.questions
    ]
    earlier = draft.questions[: draft.questions.index(opened)] if opened else ()
    return work.show(
        "editor/questions.html",
        rows=rows,
        opened=opened,
        earlier=earlier,
        rules=[(rule, find(earlier, rule.question)) for rule in opened.show_if] if opened else [],
        types=[t for t in TYPES.values() if not draft.kind.has_cards or t.name == "card"],
        cards=[card for card in cards_for(work, "questions") if not card.is_total],
        screen=opened.id if opened else "question",
    )


@require_safe
@editor_view
def report(request: AuthorRequest, work: Workspace) -> HttpResponse:
    return work.show(
        "editor/report.html",
        slots={name: slot(work.draft, name) for name in (*PAGE_SLOTS, *EXPERT_SLOTS)},
        cards=cards_for(work, "dimension", "report") if work.draft.kind.scored else [],
        stale=work.found.get("report:", []),
        screen="result",
    )


@require_safe
@editor_view
def share(request: AuthorRequest, work: Workspace) -> HttpResponse:
    assessment = work.plan.assessment
    live = live_document(assessment)
    return work.show(
        "editor/share.html",
        changes=list(changes_between(live, work.document)) if live else [],
        checklist=publishing.checklist(work.draft, work.document),
        state=state_of(assessment),
        full=is_full(assessment),
        reach=address.reach(address.base_url()),
        flow=flow_for(work.document),
    )


@require_POST
@editor_view
def publish(request: AuthorRequest, work: Workspace) -> HttpResponse:
    try:
        with transaction.atomic():
            current = lock(work.plan.pk)
            publishing.publish(current, load_draft(current))
    except publishing.NotReady:
        messages.error(request, "It cannot be published yet. The checklist says why.")
    return redirect("share", work.plan.pk)
