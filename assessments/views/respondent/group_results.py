"""A group's results, for whoever has its results link."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from assessments.flows import flow_for
from assessments.models import Group
from assessments.publishing import live_document
from assessments.views.respondent.public import language_for, public, speaking_to


@public
@require_safe
@never_cache
def group_results(request: HttpRequest, token: str) -> HttpResponse:
    from assessments.results.analysis.linked import linked_page

    group = get_object_or_404(Group, results_token=token)
    document = live_document(group.assessment)
    if document is None or not flow_for(document).results.lists_responses:
        raise Http404
    language = language_for(request, document)
    with speaking_to(request, language):
        context = linked_page(group, request.GET, language if document.translations else "")
        return render(request, "results/linked.html", context)
