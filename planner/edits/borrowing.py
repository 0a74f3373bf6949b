from typing import Literal

from planner.draft.draft import Draft
from planner.draft.parts import DraftDimension
from planner.draft.slots import BAND_PARTS, band_slot
from planner.edits.base import BadEdit, Edit
from planner.starters.areas import Match, matches_for


class BorrowAreas(Edit):
    """Fills dimensions from matching starters' areas: the one named, or else all that match."""

    do: Literal["borrow"] = "borrow"
    dimension: str = ""

    def apply(self, draft: Draft) -> Draft:
        matches = [m for m in matches_for(draft) if self.dimension in ("", m.dimension.id)]
        if not matches:
            raise BadEdit("No starter has an area that matches any more.")
        for match in matches:
            draft = _borrowed(draft, match)
        return draft


def _borrowed(draft: Draft, match: Match) -> Draft:
    """“Team support” can use the questions of “Isolation”, scored the other way up."""
    lender, own, area = match.starter.draft, match.dimension, match.area
    opposed = {own.direction, area.direction} == {"positive", "negative"}
    free = [question for question in lender.questions_in(area.id) if not question.show_if]
    questions = [
        question.but(id=new_id, dimension=own.id, reverse=question.reverse != opposed, basis="")
        for new_id, question in zip(draft.new_ids("q", own.count), free, strict=False)
    ]
    if not own.measures and not opposed:
        draft = draft.with_dimension(own.but(measures=area.measures))
    texts = _level_texts(draft, own, lender, area, opposed)
    return draft.with_new_questions(own.id, questions).with_texts(texts, "starter")


def _level_texts(
    draft: Draft, own: DraftDimension, lender: Draft, area: DraftDimension, opposed: bool
) -> dict[str, str]:
    if len(own.bands) != len(area.bands) or own.direction == "neutral":
        return {}
    theirs = reversed(area.bands) if opposed else area.bands
    texts = {
        band_slot(own.id, band.id, part): lender.text(band_slot(area.id, other.id, part))
        for band, other in zip(own.bands, theirs, strict=True)
        for part in BAND_PARTS
    }
    return {slot: text for slot, text in texts.items() if not draft.passage(slot)}
