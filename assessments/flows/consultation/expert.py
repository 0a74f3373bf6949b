from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from assessments.attempt import Attempt
from assessments.document.document import Document, Persona
from assessments.publishing import load_in


@dataclass(frozen=True)
class Expert:
    """The author's expert, with plain wording wherever they left a gap."""

    name: str
    persona: str
    welcome: str
    openers: tuple[str, ...]
    knowledge: str
    turns: int
    daily_limit: int

    @classmethod
    def of(cls, document: Document) -> "Expert":
        written, settings = document.expert or Persona(), document.settings.expert
        standard_openers = (
            _("What does my result mean?"),
            _("Where should I start?"),
            _("What is one small step for this week?"),
        )
        return cls(
            name=settings.name or _("Your guide"),
            persona=written.persona or _("You are a calm, practical guide to this subject."),
            welcome=written.welcome or _("Hello. I can help you make sense of your result."),
            openers=written.openers[:3] or standard_openers,
            knowledge=settings.knowledge,
            turns=settings.turns,
            daily_limit=settings.daily_limit,
        )


def expert_for(attempt: Attempt) -> Expert:
    """The live version's expert, so that corrections and lower limits apply to earlier results."""
    live_id = None if attempt.preview else attempt.assessment.live_id
    live = load_in(live_id, attempt.document.language).document if live_id else None
    if live is None or live.kind.has_expert:
        return Expert.of(live or attempt.document)
    return replace(Expert.of(attempt.document), daily_limit=0)
