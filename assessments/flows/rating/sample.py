"""Made-up ratings for the editor's preview."""

from dataclasses import replace
from itertools import cycle

from django.utils.translation import gettext as _

from assessments.attempt import Attempt
from assessments.document.document import Document
from assessments.flows.rating.ballot import Ballot
from assessments.flows.rating.groups import TOLD_MANAGER
from assessments.flows.rating.panel import Panel
from assessments.flows.rating.subject_names import published_about
from assessments.models import Round
from assessments.models.rating import SELF
from assessments.questions import type_of
from assessments.questions.base import Answers

GROUP_SIZE = 3
OWN_RATINGS = (
    0.5,
    0.75,
    1,
    0.25,
    0.75,
)  # up the scale, so that there are gaps each way


def sample_name() -> str:
    return _("Sample Person")


def sample_attempt(attempt: Attempt) -> Attempt:
    return replace(attempt, published=published_about(attempt.published, sample_name()))


def sample_panel(attempt: Attempt, again: bool = False) -> Panel:
    """The others give the preview's answers, so that the score chosen there picks the levels.

    With `again`, there was an earlier round, in which they gave the subject's answers.
    """
    document = sample_attempt(attempt).document
    theirs, own = dict(attempt.response.answers), {}
    for question, aim in zip(document.questions, cycle(OWN_RATINGS)):
        if type_of(question).is_free_text:
            theirs[question.id] = _("A rater’s comment appears here.")
        elif samples := type_of(question).samples(question):
            step = round((len(samples) - 1) * aim)
            own[question.id] = samples[-1 - step if question.reverse else step]
    panel = _panel(document, own, theirs)
    last = replace(_panel(document, own, own), round=Round(name="1"))
    return replace(panel, round=Round(name="2"), last=last) if again else panel


def _panel(document: Document, own: Answers, theirs: Answers) -> Panel:
    others = [Ballot(group, document, theirs) for group in ("peers", "reports")] * GROUP_SIZE
    others += [Ballot(TOLD_MANAGER, document, theirs)] * document.settings.rating.show_manager
    return Panel.of(sample_name(), document, GROUP_SIZE, [Ballot(SELF, document, own), *others])
