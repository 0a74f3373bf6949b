"""The history, projected into turns of a conversation. Skills are never shown it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from heapq import merge
from typing import Literal

from django.utils.text import get_text_list

from assessments import actions
from assessments.models import Action
from config.accounts.models import User
from planner import entries
from planner.draft.knowledge import counted
from planner.models import Entry, Plan

Kind = Entry.Kind
Speaker = Literal["author", "planner", "event"]

PAUSE = timedelta(hours=1)  # that ends a run of edits
BUILDS = {
    "done": "Built.",
    "needs_you": "The build needed you.",
    "cancelled": "The build was stopped.",
}
ROLES = {
    "owner": "{actor} handed the plan over to {person}.",
    "editor": "{actor} made {person} an editor.",
    "viewer": "{actor} made {person} a viewer.",
    "removed": "{actor} stopped sharing the plan with {person}.",
    "left": "{actor} left the plan.",
}
INHERITED = "{actor} removed the account of {removed_owner}, and gave the plan to {person}."
# A draft's fields, in an author's words.
PARTS = {
    "plan_type": "the kind of plan",
    "title": "the title",
    "language": "the language",
    "audience": "who it is for",
    "material": "the source material",
    "dimensions": "the areas",
    "total": "the total",
    "questions": "the questions",
    "passages": "the texts",
    "report": "the report",
    "cover": "the cover",
    "tasks": "the notes",
    "translations": "the translations",
    "settings": "the settings",
    "look": "the look",
    "sharing": "who can answer",
}


@dataclass
class Offer:
    change: entries.Change
    verdict: str = ""


@dataclass
class Turn:
    id: int  # of its entry, or of its action
    speaker: Speaker
    text: str
    offers: list[Offer] = field(default_factory=list)
    edits: int = 0
    question: str = ""
    parts: set[str] = field(default_factory=set)
    actor: str = ""
    actor_id: int | None = None
    at: datetime | None = None
    action: str = ""  # the kind of action that it tells of
    count: int = 0  # summed over a run of those

    @property
    def changed(self) -> str:
        """What a run of edits touched."""
        return str(get_text_list([PARTS[part] for part in PARTS if part in self.parts], "and"))

    @property
    def undecided(self) -> int:
        return sum(not offer.verdict for offer in self.offers)


class Conversation:
    """What the author sees. Each entry is parsed once, here, and given to its kind's method."""

    def __init__(self, reader: User | None = None) -> None:
        self.reader = reader

    def skipped_kinds(self) -> set[str]:
        """Entries of these kinds are not even fetched."""
        return {Kind.REPLACED}

    def turns(self, plan: Plan, most: int = 300) -> list[Turn]:
        self._turns: list[Turn] = []
        latest = plan.history.exclude(kind__in=self.skipped_kinds()).order_by("-pk")
        rows = list(latest.select_related("actor").defer("inverse")[:most])[::-1]
        both: tuple[Sequence[Entry | Action], ...] = (rows, self.actions(plan, most))
        for row in merge(*both, key=lambda row: row.created_at):
            if isinstance(row, Action):
                self._acted(row)
            else:
                entry = entries.SHAPES[row.kind].model_validate(row.data)
                getattr(self, f"_{row.kind}")(row, entry)
        return self._turns

    def actions(self, plan: Plan, most: int) -> list[Action]:
        """What was done to its rounds and responses, oldest first."""
        latest = Action.objects.filter(assessment=plan.pk).order_by("-pk")
        return list(latest.select_related("actor")[:most])[::-1]

    def _name(self, row: Entry | Action) -> str:
        return "You" if self.reader and row.actor == self.reader else row.actor_name

    def _add(self, row: Entry | Action, speaker: Speaker, text: str) -> Turn:
        who = self._name(row)
        turn = Turn(row.pk, speaker, text, actor=who, actor_id=row.actor_id, at=row.created_at)
        self._turns.append(turn)
        return turn

    def _said(self, row: Entry, entry: entries.Said) -> None:
        self._add(row, "author", entry.text)

    def _planned(self, row: Entry, entry: entries.Planned) -> None:
        self._add(row, "planner", f"{entry.summary} {entry.reason}".strip())

    def _suggested(self, row: Entry, entry: entries.Suggested) -> None:
        turn = self._add(row, "planner", entry.message)
        turn.offers, turn.question = [Offer(change) for change in entry.changes], entry.question

    def _decided(self, row: Entry, entry: entries.Decided) -> None:
        for turn in (turn for turn in self._turns if turn.offers and turn.id == entry.suggestion):
            turn.offers[entry.change].verdict = entry.verdict

    def _edit(self, row: Entry, entry: entries.Edited) -> None:
        """One person's run of edits is one line."""
        turn = self._turns[-1] if self._turns else None
        if turn is None or not (turn.edits and self._continues(turn, row)):
            turn = self._add(row, "event", "")
        turn.edits += 1
        turn.parts.update(entry.parts)
        turn.at = row.created_at
        changes = counted(turn.edits, "change")
        turn.text = f"{turn.actor} made {changes}." if turn.actor else f"{changes}."

    _undo = _redo = _edit

    def _acted(self, row: Action) -> None:
        turn = self._turns[-1] if self._turns and row.kind in actions.SUMMED else None
        if turn is None or not (turn.action == row.kind and self._continues(turn, row)):
            turn = self._add(row, "event", "")
        turn.action, turn.count, turn.at = row.kind, turn.count + row.count, row.created_at
        turn.text = actions.in_words(row, turn.actor, turn.count)

    def _continues(self, turn: Turn, row: Entry | Action) -> bool:
        is_theirs = (turn.actor_id, turn.actor) == (row.actor_id, self._name(row))
        return bool(is_theirs and turn.at and row.created_at - turn.at < PAUSE)

    def _built(self, row: Entry, entry: entries.Built) -> None:
        self._add(row, "event", BUILDS[entry.state])

    def _published(self, row: Entry, entry: entries.Published) -> None:
        start = f"{name} published" if (name := self._name(row)) else "Published as"
        self._add(row, "event", f"{start} version {entry.version}.")

    def _shared(self, row: Entry, entry: entries.Shared) -> None:
        words = INHERITED if entry.removed_owner else ROLES[entry.role]
        self._add(row, "event", words.format(actor=self._name(row), **entry.model_dump()))


class Dialogue(Conversation):
    """Only messages and suggestions. A model asked for a change sees these, and the plan itself."""

    def skipped_kinds(self) -> set[str]:
        return set(Kind.values) - {Kind.SAID, Kind.PLANNED, Kind.SUGGESTED, Kind.DECIDED}

    def actions(self, plan: Plan, most: int) -> list[Action]:
        return []

    def transcript(self, plan: Plan) -> str:
        lines = []
        for turn in self.turns(plan)[-12:]:
            lines.append(f"{'Author' if turn.speaker == 'author' else 'You'}: {turn.text}")
            lines += [
                f"  ({offer.verdict or 'undecided'}) {offer.change.label}: {offer.change.after}"
                for offer in turn.offers
            ]
        return "\n".join(lines)
