"""Taking a page's answers, and saying what is still wrong with them.

Whatever is posted is kept, valid or not. Errors are worked out from what is stored, so every post
ends in a redirect, and neither Back nor a reload can lose or repeat anything.
"""

from collections.abc import Collection

from django.utils.translation import gettext as _

from assessments.document.question import Question
from assessments.document.settings import Contact
from assessments.document.values import clean_line
from assessments.models import Response
from assessments.questions import type_of
from assessments.questions.base import BadAnswer, Posted, field_name, posted_text
from assessments.questions.text import EMAIL
from assessments.responding.pages import Page

UNREAD_LENGTH = 60_000


def take(response: Response, page: Page, contact: Contact, posted: Posted) -> None:
    """A question that was not on the screen keeps its answer, in case it comes back."""
    for question in page.questions:
        if was_seen(question, posted):
            _take_one(response, question, posted)
    if page.asks_contact:
        if contact.name != "off":
            response.name = clean_line(posted_text(posted, "name"))[:120]
        if contact.email != "off":
            response.email = clean_line(posted_text(posted, "email")).lower()[:254]
        response.consent = contact.consent if posted_text(posted, "consent") else ""


def was_seen(question: Question, posted: Posted) -> bool:
    return (
        not question.show_if
        or question.id in posted.get("seen", ())
        or field_name(question) in posted
    )


def errors_on(
    page: Page, response: Response, contact: Contact, shown: Collection[str]
) -> dict[str, str]:
    """Messages by the name of the field that they are about."""
    errors = {}
    for question in (question for question in page.questions if question.id in shown):
        try:
            if question.id in response.unread:
                type_of(question).read(question, response.unread[question.id])
            type_of(question).check(question, response.answers.get(question.id))
        except BadAnswer as bad:
            errors[field_name(question)] = _(bad.message) % bad.params
    return errors | _contact_errors(response, contact) if page.asks_contact else errors


def _take_one(response: Response, question: Question, posted: Posted) -> None:
    response.answers.pop(question.id, None)
    response.unread.pop(question.id, None)
    try:
        answer = type_of(question).read(question, posted)
    except BadAnswer:
        name = field_name(question)
        response.unread[question.id] = {name: [posted_text(posted, name)[:UNREAD_LENGTH]]}
    else:
        if answer is not None:
            response.answers[question.id] = answer


def _contact_errors(response: Response, contact: Contact) -> dict[str, str]:
    errors = {}
    if contact.name == "required" and not response.name:
        errors["name"] = _("Enter your name.")
    wanted = contact.email == "required" or (contact.email == "optional" and response.email)
    if wanted and not EMAIL.fullmatch(response.email):
        errors["email"] = _("Enter an email address, like name@example.com.")
    if contact.consent and contact.consent_required and not response.consent:
        errors["consent"] = _("Tick the box to continue.")
    return errors
