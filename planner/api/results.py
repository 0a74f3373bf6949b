"""Sending and reading responses, and what they add up to."""

from typing import Annotated
from uuid import UUID

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Status
from ninja.errors import HttpError

from assessments import wording
from assessments.actions import record
from assessments.attempt import Attempt
from assessments.delivery.events import response_data
from assessments.erasure import erase_response
from assessments.flows import flow_for, live_flow
from assessments.groups import group_named
from assessments.models import Action, Assessment, Group
from assessments.permissions import Right
from assessments.publishing import load
from assessments.reports.pdf import pdf_response
from assessments.responding.handing_in import answers_in, hand_in
from assessments.results.analysis.estimates import Estimate
from assessments.results.analysis.indicators import Indicator, indicators_of
from assessments.results.analysis.story import story_of
from assessments.results.anonymity.held import held_in
from assessments.results.anonymity.masks import Masks
from assessments.results.anonymity.releasing import anonymous_versions, readable, release
from assessments.results.fetching import responses_in
from assessments.results.opening import readable_attempt
from assessments.results.privacy import Privacy, Withheld
from assessments.rounds import rounds_of
from assessments.sharing.rounds import stored_name
from planner.api import shapes
from planner.api.access import ERASE, RESULTS, WRITE, ApiRequest, once, published

PAGE = 100
BETTER = {1: "higher", -1: "lower"}
CURSOR = r"^(\d{1,18}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})?$"
PDF = {"responses": {200: {"description": "A PDF", "content": {"application/pdf": {}}}}}
KEPT_BACK = "These responses are anonymous, and too few have been released to show any."
RoundName = Annotated[str, Query(alias="round")]
router = Router(tags=["Results"], by_alias=True)


@router.post("/plans/{plan_id}/responses", auth=WRITE, response={201: shapes.Scored})
def send_response(
    request: ApiRequest, plan_id: UUID, body: shapes.NewResponse
) -> Status[shapes.Scored]:
    """It counts as one sent by the link does: the dates and limits hold, and webhooks are told."""
    assessment = _with_responses(request, plan_id, Right.EDIT)
    live = load(str(assessment.live_id))
    answers = answers_in(live.document, body.answers)
    try:
        group = group_named(assessment, body.group) if body.group else None
    except Group.DoesNotExist as unknown:
        raise HttpError(422, str(unknown)) from None

    def send() -> int:
        name, email = body.name or "", body.email or ""
        limit = flow_for(live.document).admission.attempt_limit(assessment, live.document)
        return hand_in(
            assessment, live, answers, group=group, name=name, email=email, limit=limit
        ).pk

    stored = get_object_or_404(assessment.responses, pk=once(request, send))
    Masks(assessment).over([stored])
    return Status(201, _scored(Attempt.of(stored)))


@router.get("/plans/{plan_id}/responses", auth=RESULTS, response=shapes.Responses)
def list_responses(
    request: ApiRequest,
    plan_id: UUID,
    cursor: Annotated[str, Query(pattern=CURSOR)] = "",
    limit: Annotated[int, Query(ge=1, le=PAGE)] = PAGE,
) -> shapes.Responses:
    """Of every round. Anonymous ones come once they are released, and in no order of arrival."""
    assessment = _with_responses(request, plan_id, Right.SEE)
    live_flow(assessment).admission.settle_round(assessment)  # hands in papers whose time is up
    release(assessment)
    order = "public_id" if anonymous_versions(assessment) else "pk"
    if cursor and cursor.isdecimal() != (order == "pk"):
        raise HttpError(422, "That cursor is not one of this list's. Begin again with none.")
    later = readable(assessment).filter(**{f"{order}__gt": cursor} if cursor else {})
    rows = list(later.order_by(order).values_list("pk", order)[: limit + 1])
    page = responses_in(assessment, [key for key, _ in rows[:limit]])
    items = [_scored(Attempt.of(response)) for response in page]
    return shapes.Responses(items=items, next=str(rows[limit - 1][1]) if rows[limit:] else None)


@router.get("/plans/{plan_id}/responses/{response_id}", auth=RESULTS, response=shapes.Scored)
def read_response(request: ApiRequest, plan_id: UUID, response_id: UUID) -> shapes.Scored:
    """One of those that the list has."""
    return _scored(_attempt(request, plan_id, response_id, Right.SEE))


@router.delete("/plans/{plan_id}/responses/{response_id}", auth=ERASE, response={204: None})
def erase_a_response(request: ApiRequest, plan_id: UUID, response_id: UUID) -> None:
    """For good. Only the plan's owner can."""
    attempt = _attempt(request, plan_id, response_id, Right.MANAGE)
    erase_response(attempt.response)
    record(attempt.assessment, Action.Kind.ERASED_RESPONSES, request.auth)


@router.get("/plans/{plan_id}/responses/{response_id}/report.pdf", auth=RESULTS, openapi_extra=PDF)
def read_personal_report(request: ApiRequest, plan_id: UUID, response_id: UUID) -> HttpResponse:
    """The PDF that the person gets."""
    attempt = _attempt(request, plan_id, response_id, Right.SEE)
    if Privacy.of(attempt.assessment).hides_scores(attempt.response.version_id):
        raise Withheld("Its scores would say which group this anonymous person is in.")
    with wording.speaking(attempt.document.language):
        return flow_for(attempt.document).feedback.pdf(attempt, for_author=True)


@router.get("/plans/{plan_id}/summary", auth=RESULTS, response=shapes.Summary)
def read_summary(
    request: ApiRequest,
    plan_id: UUID,
    round_name: RoundName = "",
    group: str = "",
) -> shapes.Summary:
    """Of one round and group, by name. By default, everyone in the latest round with results."""
    assessment = published(request, plan_id, Right.SEE)
    study = live_flow(assessment).results.study(assessment, _scope(assessment, round_name, group))
    held = held_in(assessment, study.round.number if study.round else None)
    is_open = study.round is None or study.round.number == assessment.round
    waiting = held.waiting * is_open + held.left_over
    if study.refusal or (waiting and not study.people.size):
        raise Withheld(study.refusal or KEPT_BACK)
    indicators = indicators_of(study)
    found = story_of(study, indicators).findings if study.people.size else ()

    def figures(indicator: Indicator) -> dict[str, object]:
        estimate = indicator.estimate(study.people)
        if estimate.count < study.fewest:
            estimate = Estimate()
        mean = estimate.mean if estimate.count else None
        return {
            "mean": mean,
            "n": estimate.count,
            "likely": indicator.likely(estimate),
            "measure": indicator.share_of or "score",
            "lowest": indicator.span[0],
            "highest": indicator.span[1],
            "better": BETTER.get(indicator.sign),
        }

    return shapes.Summary.model_validate(
        {
            "n": study.people.size,
            "round": study.round and study.round.name,
            "waiting": waiting,
            "dimensions": {area.label: figures(area) for area in indicators.areas},
            "total": indicators.whole and figures(indicators.whole),
            "questions": {q.key: figures(q) | {"text": q.label} for q in indicators.questions},
            "findings": list(map(str, found)),
        }
    )


@router.get("/plans/{plan_id}/report.pdf", auth=RESULTS, openapi_extra=PDF)
def read_group_report(
    request: ApiRequest,
    plan_id: UUID,
    round_name: RoundName = "",
    group: str = "",
) -> HttpResponse:
    """The group report, for the same people as the summary."""
    assessment = published(request, plan_id, Right.SEE)
    report = live_flow(assessment).results.group_report(
        assessment, _scope(assessment, round_name, group)
    )
    return pdf_response(report.as_pdf(), "group report")


def _scope(assessment: Assessment, round_name: str, group_name: str) -> QueryDict:
    """As the pages take it in their address."""
    query = QueryDict(mutable=True)
    if round_name:
        rounds = rounds_of(assessment)
        numbers = {one.name.casefold(): one.number for one in rounds}
        if (wanted := stored_name(round_name).casefold()) not in numbers:
            names = ", ".join(f"“{one.name}”" for one in rounds)
            raise HttpError(404, f"There is no round called “{round_name}”. Use one of {names}.")
        query["round"] = str(numbers[wanted])
    if group_name:
        try:
            query["group"] = str(group_named(assessment, group_name).pk)
        except Group.DoesNotExist as unknown:
            raise HttpError(404, str(unknown)) from None
    return query


def _with_responses(request: ApiRequest, plan_id: UUID, right: Right) -> Assessment:
    assessment = published(request, plan_id, right)
    if not live_flow(assessment).results.lists_responses:
        raise HttpError(409, "Ratings and decks are not sent or read one response at a time.")
    return assessment


def _attempt(request: ApiRequest, plan_id: UUID, response_id: UUID, right: Right) -> Attempt:
    return readable_attempt(_with_responses(request, plan_id, right), response_id)


def _scored(attempt: Attempt) -> shapes.Scored:
    if attempt.document.kind.rates_others:  # from a version of another type
        raise Http404
    data = response_data(attempt)
    return shapes.Scored.model_validate(
        data | ({"submitted_at": None} if data["anonymous"] else {})
    )
