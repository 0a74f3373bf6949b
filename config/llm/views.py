from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from config.accounts.access import AuthorRequest, admin_required
from config.jobs.models import Job
from config.jobs.registry import cancel
from config.llm.builtin import installing
from config.llm.builtin.jobs import INSTALL, Offer
from config.llm.endpoints import BUILT_IN, endpoints
from config.llm.forms import ConnectionForm
from config.llm.handlers import TEST
from config.llm.listing import found_on_this_computer
from config.llm.models import Connection


@admin_required
def model_list(request: AuthorRequest) -> HttpResponse:
    rows = [(endpoint, _tests_of(endpoint.id).last()) for endpoint in endpoints()]
    offer, own_test = Offer.now(), _tests_of(BUILT_IN.id).last()
    tests = [own_test, *(test for _, test in rows)]
    testing = offer.installing or any(test and test.is_open for test in tests)
    context = {"rows": rows, "testing": testing, "built_in": offer, "built_in_test": own_test}
    return render(request, "accounts/models.html", context)


@require_POST
@admin_required
def built_in(request: AuthorRequest, action: str) -> HttpResponse:
    offer = Offer.now()
    if action == "install":
        if not offer.installing:
            INSTALL.enqueue(install=True)
    elif action == "stop":
        cancel([offer.job.pk] if offer.job and offer.installing else [])
    elif action == "test":
        TEST.enqueue(endpoint=BUILT_IN.id)
    elif action == "remove":
        installing.remove()
        _tests_of(BUILT_IN.id).exclude(state__in=Job.OPEN).delete()
    else:
        raise Http404
    return redirect("models")


@require_POST
@admin_required
def find(request: AuthorRequest) -> HttpResponse:
    return render(request, "accounts/models_found.html", {"found": found_on_this_computer()})


@admin_required
@sensitive_post_parameters("api_key")
def connect(request: AuthorRequest, connection_id: int | None = None) -> HttpResponse:
    connection = None if connection_id is None else get_object_or_404(Connection, pk=connection_id)
    form = ConnectionForm(request.POST or None, instance=connection)
    if not form.is_valid() or form.listed:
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
