"""What every page of the editor knows about its plan."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django_htmx.http import HttpResponseClientRefresh

from assessments.document.document import Document
from assessments.permissions import Right, require
from assessments.publishing import live_document
from config.accounts.access import AuthorRequest
from config.jobs.models import Job
from config.llm.endpoints import has_model
from planner import brand_kits, history
from planner.assemble import assemble
from planner.build.progress import Progress, progress_of
from planner.checks import check
from planner.checks.findings import Finding
from planner.draft.draft import Draft
from planner.draft.parts import DraftQuestion
from planner.models import Build, Plan
from planner.publishing import check_translations
from planner.store import fetch, load_draft


@dataclass
class PlanContext:
    request: AuthorRequest
    plan: Plan
    was_waiting: bool = False  # before anything was read, so what was read may lack the work's end

    @cached_property
    def draft(self) -> Draft:
        return load_draft(self.plan)

    @cached_property
    def document(self) -> Document:
        return assemble(self.draft)

    @cached_property
    def has_model(self) -> bool:
        return has_model()

    @cached_property
    def findings(self) -> list[Finding]:
        return check(self.draft, timezone.localdate())

    @cached_property
    def found(self) -> dict[str, list[Finding]]:
        """The findings by place."""
        places = defaultdict(list)
        for finding in self.findings:
            places[finding.place].append(finding)
        return dict(places)

    @cached_property
    def translation_findings(self) -> list[Finding]:
        return check_translations(self.draft, self.document)

    @cached_property
    def progress(self) -> Progress:
        return progress_of(self.plan, self.draft, model=self.has_model)

    @cached_property
    def is_live(self) -> bool:
        """Whether respondents see exactly this draft."""
        return live_document(self.plan.assessment) == self.document

    @cached_property
    def brand_kit(self) -> dict[str, Any] | None:
        """The signed-in author's, whoever owns the plan."""
        return brand_kits.saved_brand(self.request.user)

    @property
    def is_branded(self) -> bool:
        return brand_kits.is_branded(self.draft.look)

    @property
    def matches_brand_kit(self) -> bool:
        return self.brand_kit == brand_kits.brand_of(self.draft.look)

    @property
    def is_waiting(self) -> bool:
        """Whether a worker is doing something that the page should show when it ends."""
        jobs = (self.plan.suggesting, self.plan.pasted, self.plan.translating)
        is_open = any(job and job.is_open for job in jobs)
        return self.was_waiting or self.progress.running or is_open

    @property
    def doubts(self) -> list[DraftQuestion]:
        return [q for q in self.draft.questions if q.doubt and q.origin == "model"]

    @property
    def can_publish(self) -> bool:
        return not any(finding.blocks for finding in self.findings)

    @property
    def is_undecided(self) -> bool:
        return any(finding.waiver for finding in self.findings)

    @property
    def wants_building(self) -> bool:
        """A build is worth pressing only if it publishes, or a model has something to write.

        Someone who published with no build has chosen to write it themselves.
        """
        plan, progress = self.plan, self.progress
        if not progress.build and plan.publish_when_built:
            return True
        if not progress.build and plan.assessment.live_id and self.can_publish:
            return False
        return self.has_model and progress.has_writing

    @property
    def needs_checklist(self) -> bool:
        """Whether the next step is to read what stands before publishing."""
        if self.wants_building:
            return False
        if self.can_publish:
            return bool(self.translation_findings)
        is_unwritten = any(place.startswith("missing:") for place in self.found)
        is_unscored = any(q.agreeing_is_high is not None for q in self.draft.questions)
        return not (is_unwritten or is_unscored)

    @property
    def is_edited(self) -> bool:
        return history.undoable(self.plan).exists()

    @property
    def can_undo(self) -> bool:
        return history.undoable_by(self.plan, self.request.user).exists()

    @property
    def can_redo(self) -> bool:
        return history.redoable(self.plan, self.request.user).exists()

    def show(self, template: str, **context: Any) -> HttpResponse:
        plan = self.plan
        if plan.planning and plan.planning.is_open:
            template = "editor/planning.html"
        elif self.request.htmx.source == "div#await-plan":  # that page has no editor's scripts
            return HttpResponseClientRefresh()
        shared = {"work": self, "plan": plan, "assessment": plan.assessment, "draft": self.draft}
        return render(self.request, template, shared | context)


View = Callable[..., HttpResponse]


def plan_view(right: Right) -> Callable[[View], View]:
    """Gives the view the plan in its address, if the signed-in author has that right over it."""

    def decorate(view: View) -> View:
        @wraps(view)
        def opened(request: AuthorRequest, assessment_id: UUID, **kwargs: Any) -> HttpResponse:
            plan_id = require(request.user, assessment_id, right).pk
            was_waiting = _has_work_under_way(plan_id)
            return view(request, PlanContext(request, fetch(plan_id), was_waiting), **kwargs)

        return opened

    return decorate


def _has_work_under_way(plan_id: UUID) -> bool:
    busy = Q(builds__state=Build.State.RUNNING)
    for job in ("planning", "suggesting", "pasted", "translating"):
        busy |= Q((f"{job}__state__in", Job.OPEN))
    return Plan.objects.filter(busy, pk=plan_id).exists()


editor_view = plan_view(Right.EDIT)
