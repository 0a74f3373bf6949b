"""Saves the answers that a page posted, then decides where the respondent goes next."""

from django.db import OperationalError
from django.http import Http404

from assessments.attempt import Attempt
from assessments.flows import flow_for
from assessments.questions.base import Posted, posted_text
from assessments.responding.answers import errors_on
from assessments.responding.changed_fields import was_seen
from assessments.responding.languages import drawn_in, note_language, switch_in
from assessments.responding.pages import Page, route, shown_ids
from assessments.responding.rows import response_with, store
from assessments.responding.submitting import check_still_open, submit
from assessments.sharing.gate import AddressUsed, Refused
from config.database.commits import committed

TOO_LATE = "?late"  # on the result's address, after a post that was not stored
LOCK_WAITS = 15  # where there is a deadline, since a post that is sent again would miss it


def page_to_show(attempt: Attempt, number: int) -> Page:
    """That page, or the nearest that the answers so far lead to. Raises Refused or Http404."""
    check_still_open(attempt)
    way = route(flow_for(attempt.document).answering.pages(attempt), attempt.response.answers)
    if not way:
        raise Http404
    return next((stop for stop in way if stop.number >= number), way[-1])


def turn(attempt: Attempt, number: int | None, posted: Posted) -> str:
    """Returns the address to go to. `number` is None for a cover with no questions on it."""
    is_timed = attempt.response.deadline or attempt.assessment.closes_at
    for _ in range(LOCK_WAITS - 1 if is_timed else 0):
        try:
            return _turn_locked(attempt, number, posted)
        except OperationalError as error:
            if "locked" not in str(error):
                raise
    return _turn_locked(attempt, number, posted)


def _turn_locked(attempt: Attempt, number: int | None, posted: Posted) -> str:
    def on_latest() -> str | Refused:
        response = response_with(attempt.response.token, lock=True)
        return advance(Attempt.as_read(response, drawn_in(posted)), number, posted)

    return arrived(committed(on_latest))


def arrived(destination: str | Refused) -> str:
    """Raises the refusal that `advance` returned, if it did."""
    if isinstance(destination, Refused):
        raise destination
    return destination


def advance(attempt: Attempt, number: int | None, posted: Posted) -> str | Refused:
    """Call it in a transaction, on an attempt that is locked or not yet saved.

    A refusal to take it as complete is returned, since raising it would roll back the answers.
    """
    answering = flow_for(attempt.document).answering
    answering.catch_up(attempt)
    response = attempt.response
    pages = answering.pages(attempt)
    page = next((page for page in pages if page.number == number), None)
    if response.submitted_at:
        is_stored = page is None or answering.take_after_sending(attempt, page, posted)
        return attempt.url("result") + ("" if is_stored else TOO_LATE)
    note_language(attempt, posted)
    if page is None:
        store(attempt)
        return attempt.url()

    answering.take(attempt, page, posted)
    destination = _next_stop(attempt, pages, page, posted) or answering.last_stop(attempt, posted)
    if destination is None:
        try:
            submit(attempt, answering.admission.attempt_limit(attempt.assessment, attempt.document))
        except Refused as refusal:
            return _refuse(attempt, pages, refusal)
        answering.submitted(attempt)
        return attempt.url("result")
    store(attempt)
    return destination


def _refuse(attempt: Attempt, pages: list[Page], refusal: Refused) -> str | Refused:
    """Keeps the answers. An address that has been used is shown as an error, beside its field."""
    asking = next((page for page in pages if page.asks_contact), None)
    can_change = asking and attempt.document.settings.contact.email != "off"
    if not (asking and can_change and isinstance(refusal, AddressUsed)):
        store(attempt)
        return refusal
    attempt.response.page = asking.number
    store(attempt)
    return attempt.url("page", asking.number) + "?check"


def _next_stop(attempt: Attempt, pages: list[Page], page: Page, posted: Posted) -> str | None:
    """None when nothing is left to do but submit."""
    response, action = attempt.response, posted_text(posted, "go")
    contact = attempt.document.settings.contact
    shown, way = shown_ids(pages, response.answers), route(pages, response.answers)

    def go_to(target: Page, note: str = "") -> str:
        response.page = target.number
        return attempt.url("page", target.number) + note

    if action == "save" or switch_in(posted):
        return go_to(page)
    if action == "back":
        return go_to(next((p for p in reversed(way) if p.number < page.number), page))
    if detour := flow_for(attempt.document).answering.detour(attempt, page, posted):
        return detour
    if any(q.id in shown and not was_seen(q, posted) for q in page.questions):
        return go_to(page, "?more")  # with scripts off, these could not appear any sooner
    if errors_on(page, response, contact, shown):
        return go_to(page, "?check")
    following = next((p for p in way if p.number > page.number), None)
    if following and action != "finish":
        return go_to(following)
    unfinished = next((p for p in way if errors_on(p, response, contact, shown)), None)
    return go_to(unfinished, "?check") if unfinished else None
