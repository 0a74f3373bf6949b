from copy import copy
from dataclasses import replace

from assessments.attempt import Attempt
from assessments.flows.parts.admission import Admission
from assessments.questions.base import Posted
from assessments.responding.answers import take
from assessments.responding.pages import Page, paginate
from assessments.responding.submitting import counted_answers


class Answering:
    """The pages of an attempt, and what a post to one does."""

    contact_first = False
    writes_other_rows = False  # than the response, as it takes a page or is submitted

    def __init__(self, admission: Admission) -> None:
        self.admission = admission

    def catch_up(self, attempt: Attempt) -> None:
        """Updates a stored attempt before it is used, as by handing in an overdue exam."""

    def pages(self, attempt: Attempt) -> list[Page]:
        return paginate(attempt.questions, attempt.document.settings, self.contact_first)

    def take(self, attempt: Attempt, page: Page, posted: Posted) -> None:
        """Notes what a page posted, before the response is saved. May raise Refused."""
        take(attempt, page, posted)

    def take_after_sending(self, attempt: Attempt, page: Page, posted: Posted) -> bool:
        """For a post to a completed attempt. Returns whether all that it says is stored."""
        trial = replace(attempt, response=copy(attempt.response))
        trial.response.answers, trial.response.unread = dict(attempt.response.answers), {}
        take(trial, page, posted)
        return bool(counted_answers(trial) == attempt.response.answers)

    def detour(self, attempt: Attempt, page: Page, posted: Posted) -> str | None:
        """An address to go to instead of the next page, once a page's answers are taken."""
        return None

    def last_stop(self, attempt: Attempt, posted: Posted) -> str | None:
        """An address to go to instead of submitting, once every page is complete."""
        return None

    def submitted(self, attempt: Attempt) -> None:
        """Runs in the transaction that completes an attempt."""
