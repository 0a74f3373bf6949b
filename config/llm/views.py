from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from config.accounts.access import AuthorRequest, admin_required
from config.jobs.models import Job
from config.llm.endpoints import endpoints
from config.llm.forms import ConnectionForm
from config.llm.handlers import TEST
from config.llm.models import Connection


@admin_required
def model_list(request: AuthorRequest) -> HttpResponse:
    rows = [(endpoint, _tests_of(endpoint.id).last()) for endpoint in endpoints()]
    testing = any(test and test.is_open for _, test in rows)
    return render(request, "accounts/models.html", {"rows": rows, "testing": testing})


@admin_required
@sensitive_post_parameters("api_key")
def connect(request: AuthorRequest, connection_id: int | None = None) -> HttpResponse:
    connection = None if connection_id is None else get_object_or_404(Connection, pk=connection_id)
    form = ConnectionForm(request.POST or None, instance=connection)
    if not form.is_valid():
        return render(request, "accounts/model_form.html", {"form": form, "editing": connection})
    with transaction.atomic():
        TEST.enqueue(endpoint=form.save().pk)
    return redirect("models")


@require_POST
@admin_required
def test(request: AuthorRequest, connection_id: int) -> HttpResponse:
    TEST.enqueue(endpoint=connection_id)
    return redirect("models")


@require_POST
@admin_required
def remove(request: AuthorRequest, connection_id: int) -> HttpResponse:
    get_object_or_404(Connection, pk=connection_id).delete()
    return redirect("models")


@require_POST
@admin_required
def prefer(request: AuthorRequest, connection_id: int) -> HttpResponse:
    Connection.objects.filter(pk=connection_id).update(preferred_at=timezone.now())
    return redirect("models")


def _tests_of(endpoint_id: int) -> QuerySet[Job]:
    return Job.objects.filter(kind=TEST.kind, payload__endpoint=endpoint_id).order_by("pk")
