"""Taking a page's answers, and saying what is still wrong with them.

Whatever is posted is kept, valid or not. Errors are worked out from what is stored, so every post
ends in a redirect, and neither Back nor a reload can lose or repeat anything.
"""

from collections.abc import Collection

from django.utils.translation import gettext as _

from assessments.attempt import Attempt
from assessments.document.question import Question
from assessments.document.settings import Contact
from assessments.models import Response
from assessments.publishing import load
from assessments.questions import type_of
from assessments.questions.base import BadAnswer, Posted, field_name
from assessments.questions.text import is_email
from assessments.responding.changed_fields import Unread, Values, changes_in
from assessments.responding.pages import Page


def take(attempt: Attempt, page: Page, posted: Posted) -> None:
    """A question that was not on the screen keeps its answer, in case it comes back."""
    document, response = attempt.document, attempt.response
    # The document's own, so that ticks are stored in its order and not in a shuffled one.
    questions = [document.questions_by_id[question.id] for question in page.questions]
    changes = changes_in(questions, posted)
    for question in questions:
        _take_one(response, question, changes)
    if page.asks_contact:
        if attempt.has_fixed_name:
            changes.pop("name", None)
        # The sentence agreed to is stored in the plan's own words, or it would show the language.
        own = load(attempt.published.id).document if document.offered else document
        _take_contact(response, own.settings.contact, changes)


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
    return errors | contact_errors(response, contact) if page.asks_contact else errors


def _take_one(response: Response, question: Question, changes: Values) -> None:
    name = field_name(question)
    rows = {row.id: field_name(question, row.id) for row in question.rows}
    if changed := {row: changes[field] for row, field in rows.items() if field in changes}:
        picks = response.answers.get(question.id, {}) | changed
        answer = {row: pick for row, pick in picks.items() if pick} or None
    elif name in changes:
        answer = changes[name]
    else:
        return
    response.answers.pop(question.id, None)
    response.unread.pop(question.id, None)
    if isinstance(answer, Unread):
        response.unread[question.id] = {name: [answer]}
    elif answer is not None:
        response.answers[question.id] = answer


def _take_contact(response: Response, contact: Contact, changes: Values) -> None:
    if contact.name != "off" and "name" in changes:
        response.name = changes["name"] or ""
    if contact.email != "off" and "email" in changes:
        response.email = changes["email"] or ""
    if "consent" in changes:
        response.consent = contact.consent if changes["consent"] else ""


def contact_errors(response: Response, contact: Contact) -> dict[str, str]:
    errors = {}
    if contact.name == "required" and not response.name:
        errors["name"] = _("Enter your name.")
    wanted = contact.email == "required" or (contact.email == "optional" and response.email)
    if wanted and not is_email(response.email):
        errors["email"] = _("Enter an email address, like name@example.com.")
    if contact.consent and contact.consent_required and not response.consent:
        errors["consent"] = _("Tick the box to continue.")
    return errors
