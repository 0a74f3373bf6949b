"""Bringing questions in: paste or upload, check what was understood, add."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from assessments.kinds import KINDS
from assessments.permissions import Right, require
from assessments.views.author.tasks import can_watch
from config.accounts.access import AuthorRequest
from config.files.text import UnreadableFile
from planner import reuse
from planner.editor import import_adding
from planner.editor.context import PlanContext, editor_view
from planner.editor.import_review import BY_TOPIC, Review
from planner.importers.columns import ROLES
from planner.importers.formats import is_plan_file, read_questions
from planner.importers.limits import MAX_UPLOAD
from planner.models import Plan, Upload
from planner.store import fetch, load_draft
from planner.uploads import lifecycle


class SourceForm(forms.Form):
    text = forms.CharField(required=False, strip=False)
    file = forms.FileField(required=False)

    def clean(self) -> None:
        if self.errors:
            return
        typed, file = self.cleaned_data["text"], self.cleaned_data["file"]
        if bool(typed.strip()) == bool(file):
            both = "Use the box or a file, one at a time."
            raise forms.ValidationError(both if file else "Paste your questions, or choose a file.")
        self.content = file.read(MAX_UPLOAD + 1) if file else typed.encode()
        self.name = file.name if file else ""
        if is_plan_file(self.content):
            raise forms.ValidationError("This is a whole plan. Open it from the box on My work.")
        try:
            read_questions(self.content)
        except UnreadableFile as fault:
            raise forms.ValidationError(str(fault)) from None


def start(request: AuthorRequest, plan: Plan | None = None) -> HttpResponse:
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if form.is_valid():
        upload = lifecycle.keep(request.user, form.content, form.name, plan=plan)
        return redirect("import-review", upload.pk)
    context = {"form": form, "plan": plan, "most": MAX_UPLOAD // 2**20}
    has_lenders = plan and reuse.lenders(request.user, plan)
    return render(request, "importing/start.html", context | {"has_lenders": has_lenders})


@editor_view
def start_in_plan(request: AuthorRequest, work: PlanContext) -> HttpResponse:
    return start(request, work.plan)


def review(request: AuthorRequest, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(Upload, pk=upload_id, owner=request.user)
    if upload.added:
        return redirect("questions", upload.plan_id)
    plan = fetch(require(request.user, upload.plan_id, Right.EDIT).pk) if upload.plan_id else None
    draft, problem = load_draft(plan) if plan else None, ""
    try:
        screen = Review(upload, draft, request.POST)
    except UnreadableFile as fault:
        screen, problem = Review(upload, draft, QueryDict()), f"It cannot be read that way. {fault}"
    try:
        if "material" in request.POST and upload.request and not plan:
            lifecycle.use_as_material(upload)
            return _to_new_plan(upload)
        if "add" in request.POST and screen.batch.questions and not problem:
            if screen.is_as_seen:
                return _add(request, screen)
            problem = "Your choices changed what was read, so nothing is added yet. Check it again."
    except import_adding.FAULTS as fault:
        screen, problem = Review(upload, draft, request.POST), f"Nothing was added. {fault}"
    context = {"plan": plan, "kinds": KINDS.values(), "roles": ROLES, "by_topic": BY_TOPIC}
    return render(request, "importing/review.html", context | {"it": screen, "problem": problem})


def _add(request: AuthorRequest, screen: Review) -> HttpResponse:
    if can_watch(request) and import_adding.has_many_pictures(screen):
        return redirect("task", import_adding.start_adding(screen).pk)
    message, address = import_adding.add(screen)
    messages.success(request, message)
    return redirect(address)


def _to_new_plan(upload: Upload) -> HttpResponse:
    upload.refresh_from_db(fields=["plan"])
    return redirect("plan", upload.plan_id)
