"""The author's home: starting a plan, and the list of their work."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from assessments.document.values import clean_line
from assessments.kinds import DEFAULT_TYPE, KINDS
from assessments.models import Colleague
from assessments.permissions import Right
from assessments.pictures import BadPicture
from assessments.sharing.gate import state_of
from assessments.views.author.tasks import can_watch
from config.accounts.access import AuthorRequest
from config.files.text import MAX_BYTES, UnreadableFile
from config.llm.endpoints import has_model
from planner import plans
from planner.deleting import has_many_responses, start_deleting
from planner.draft.parts import MAX_REQUEST_LENGTH, MAX_SOURCE
from planner.editor.context import PlanContext, plan_view
from planner.material import text_of
from planner.planfile.source import PLAN_TYPE
from planner.planning.new_plans import start_blank, start_from_request
from planner.planning.planner import Planned, Unplannable, plan_statically
from planner.planning.request import read_request
from planner.starters import starters
from planner.store import delete_plan
from planner.uploads.lifecycle import are_questions, holds_questions, keep

LISTED = 25
EXAMPLES = (
    "A wellbeing check for nurses on night shifts, covering fatigue, workload and team support",
    "A 10-question quiz on the water cycle for 11-year-olds",
    "Why do our customers leave?",
)


class StartForm(forms.Form):
    request = forms.CharField(required=False)
    file = forms.FileField(required=False)
    type = forms.ChoiceField(choices=[(name, name) for name in KINDS], required=False)

    text = material = ""
    questions: tuple[bytes, str, str] | None = None  # a file of them, its name, and the request

    def clean(self) -> None:
        if self.errors:
            return
        typed, upload = self.cleaned_data["request"], self.cleaned_data["file"]
        data = upload.read(MAX_BYTES + 1) if upload else b""
        try:
            if holds_questions(data, typed) if upload else are_questions(typed):
                self.questions = (data, upload.name, typed) if upload else (typed.encode(), "", "")
                return
            attached = text_of(data)
            is_plan = PLAN_TYPE.search(attached)
            self.text, self.material = (attached, "") if is_plan else (typed, attached)
            static = isinstance(plan_statically(read_request(self.text)), Planned)
        except (UnreadableFile, Unplannable) as fault:
            raise forms.ValidationError(str(fault)) from None
        if not self.text:
            wanted = "to make from this file" if upload else "to find out, or pick a starter below"
            raise forms.ValidationError(f"Say what you want {wanted}.")
        for what, text, most in (
            ("a request", "" if static else self.text, MAX_REQUEST_LENGTH),
            ("source material", self.material, MAX_SOURCE),
        ):
            if len(text) > most:
                message = f"That is {len(text):,} characters, and {what} may have {most:,}."
                raise forms.ValidationError(message)


def home(request: AuthorRequest) -> HttpResponse:
    form = StartForm(request.POST, request.FILES) if request.method == "POST" else StartForm()
    if form.is_valid():
        picked = form.cleaned_data["type"]
        if form.questions:
            upload = keep(request.user, *form.questions, picked_type=picked)
            return redirect("import-review", upload.pk)
        try:
            plan = start_from_request(request.user, form.text, picked, form.material)
            return redirect("plan", plan.pk)
        except (BadPicture, Unplannable) as fault:
            form.add_error(None, str(fault))
    gallery = [
        (kind, [starter for starter in starters().values() if starter.draft.kind == kind])
        for kind in KINDS.values()
    ]
    context = {"form": form, "gallery": gallery, "examples": EXAMPLES, "has_model": has_model()}
    return render(request, "editor/home.html", context | _work(request))


@require_POST
def blank(request: AuthorRequest) -> HttpResponse:
    picked = request.POST.get("type", "")
    plan = start_blank(request.user, picked if picked in KINDS else DEFAULT_TYPE)
    return redirect("plan", plan.pk)


def _work(request: AuthorRequest) -> dict[str, Any]:
    search, archived = clean_line(request.GET.get("q", "")), "archived" in request.GET
    found = plans.find_plans(request.user, search, archived=archived)
    # Paged by key first, so that only these plans' responses are counted.
    keys = plans.plans_called(request.user, search, archived=archived).values_list("pk", flat=True)
    page = Paginator(keys, LISTED).get_page(request.GET.get("page"))
    found = found.filter(pk__in=list(page))
    counts = {"total": Count("pk"), "in_archive": Count("pk", Q(archived=True))}
    roles = dict(Colleague.objects.filter(user=request.user).values_list("assessment", "role"))
    rows = [(plan, state_of(plan.assessment), roles.get(plan.pk)) for plan in found]
    return {
        "work": [(plan, state, role) for plan, state, role in rows if not role],
        "shared": [(plan, state, role) for plan, state, role in rows if role],
        "page": page,
        "search": search,
        "archived": archived,
        **plans.plans_of(request.user).aggregate(**counts),
    }


@require_POST
@plan_view(Right.SEE)
def duplicate(request: AuthorRequest, work: PlanContext) -> HttpResponse:
    return redirect("plan", plans.duplicate_plan(work.plan, request.user).pk)


@require_POST
@plan_view(Right.MANAGE)
def archive(request: AuthorRequest, work: PlanContext) -> HttpResponse:
    plans.set_archived(work.plan.pk, archived=not work.plan.archived)
    return redirect("home")


@plan_view(Right.MANAGE)
def delete(request: AuthorRequest, work: PlanContext) -> HttpResponse:
    if request.method != "POST":
        context = {"plan": work.plan, "responses": plans.count_responses(work.plan)}
        return render(request, "editor/delete.html", context)
    if can_watch(request) and has_many_responses(work.plan):
        return redirect("task", start_deleting(work.plan, request.user).pk)
    delete_plan(work.plan)
    messages.success(request, f"“{work.plan}” is deleted.")
    return redirect("home")
