"""Edits to dimensions and their bands."""

from collections.abc import Iterable
from itertools import count, groupby, pairwise
from math import floor
from typing import Any, Literal

from assessments.document.dimension import TOTAL, Direction
from assessments.document.values import Line, Name, fold, format_number
from planner.checks.notes import replace_name
from planner.draft.basis import is_stale, settled
from planner.draft.draft import Draft, put
from planner.draft.parts import DraftBand, DraftDimension, DraftQuestion, Passage
from planner.edits.base import BadEdit, Edit, changed, existing, moved
from planner.gaps import with_gaps_marked

NEW_COUNT = 4


def dimension_in(draft: Draft, dimension_id: str) -> DraftDimension:
    return existing(filter(None, (*draft.dimensions, draft.total)), dimension_id)


class SetDimension(Edit):
    do: Literal["dimension"] = "dimension"
    id: str
    set: dict[str, Any]

    def apply(self, draft: Draft) -> Draft:
        old = dimension_in(draft, self.id)
        new = changed(old, self.set, ("id", "bands"))
        if new.name != old.name:
            _check_name(draft, new)
            draft = _renamed_in_notes(draft, old.name, new.name) if old.name and new.name else draft
        if new.count < (written := len(draft.questions_in(new.id))):
            raise BadEdit(f"It has {written} already. Choose which {draft.kind.item} goes.")
        return draft.with_dimension(_rescaled(draft, old, new))


def _renamed_in_notes(draft: Draft, old: str, new: str) -> Draft:
    """The notes mean what they did, so what was written from them does not go stale."""

    def restamped(content: Iterable[DraftQuestion | Passage]) -> list[DraftQuestion | Passage]:
        return [item if is_stale(draft, item) else item.but(basis="") for item in content]

    return settled(
        draft.but(
            tasks=[task.but(notes=replace_name(task.notes, old, new)) for task in draft.tasks],
            questions=restamped(draft.questions),
            passages=restamped(draft.passages),
        )
    )


def _check_name(draft: Draft, dimension: DraftDimension) -> None:
    if not dimension.name and dimension.id != TOTAL:
        raise BadEdit(f"Every {draft.kind.area} needs a name.")
    if any(fold(d.name) == fold(dimension.name) for d in draft.dimensions if d.id != dimension.id):
        raise BadEdit(f"Another {draft.kind.area} is called “{dimension.name}”.")


def _rescaled(draft: Draft, old: DraftDimension, new: DraftDimension) -> DraftDimension:
    """A cut-off of 13 out of 20 must follow its score into a mean or a percentage. A multiplier
    is different: published cut-offs are stated after it, so those stay as they were typed."""
    if old.format == new.format:
        return new
    whole = with_gaps_marked(draft)
    before, after = whole.span(old), whole.span(new)
    scale = (after.high - after.low) / (before.high - before.low or 1)

    def moved_start(band: DraftBand) -> float | None:
        if band.start is None:
            return None
        # Rounded down, so that the score which began a band still begins it.
        return floor((after.low + (band.start - before.low) * scale) * 1e4 + 1e-6) / 1e4

    return new.but(bands=[band.but(start=moved_start(band)) for band in new.bands])


class AddDimension(Edit):
    do: Literal["add-dimension"] = "add-dimension"
    name: Name = ""
    measures: Line = ""
    direction: Direction | None = None

    def apply(self, draft: Draft) -> Draft:
        taken = {dimension.name for dimension in draft.dimensions}
        numbered = (f"{draft.kind.area.capitalize()} {n}" for n in count(len(taken) + 1))
        last = draft.dimensions[-1] if draft.dimensions else DraftDimension(id="d", name="")
        dimension = DraftDimension(
            id=draft.new_ids("d")[0],
            name=self.name or next(name for name in numbered if name not in taken),
            measures=self.measures,
            count=last.count or (0 if draft.type_questions_wanted else NEW_COUNT),
            direction=self.direction or last.direction,
            format=last.format,
        )
        _check_name(draft, dimension)
        return draft.with_dimension(dimension)


class RemoveDimension(Edit):
    """Its questions and passages go with it."""

    do: Literal["remove-dimension"] = "remove-dimension"
    id: str

    def apply(self, draft: Draft) -> Draft:
        gone = existing(draft.dimensions, self.id)
        return draft.but(dimensions=[d for d in draft.dimensions if d is not gone])


class MoveDimension(Edit):
    do: Literal["move-dimension"] = "move-dimension"
    id: str
    to: int

    def apply(self, draft: Draft) -> Draft:
        """Its questions follow it, unless the author has mixed the dimensions' questions up."""
        dimensions = moved(draft.dimensions, self.id, self.to)
        owned = [question for question in draft.questions if question.dimension]
        runs = [key for key, _ in groupby(owned, lambda question: question.dimension)]
        if len(runs) > len(set(runs)):
            return draft.but(dimensions=dimensions)
        ordered = (q for dimension in dimensions for q in draft.questions_in(dimension.id))
        questions = [next(ordered) if q.dimension else q for q in draft.questions]
        return draft.but(dimensions=dimensions, questions=questions)


class SetTotal(Edit):
    do: Literal["total"] = "total"
    on: bool

    def apply(self, draft: Draft) -> Draft:
        directions = {dimension.direction for dimension in draft.dimensions}
        direction = directions.pop() if len(directions) == 1 else "positive"
        total = draft.total or DraftDimension(id=TOTAL, name="", direction=direction)
        return draft.but(total=total if self.on else None)


class SetBand(Edit):
    do: Literal["band"] = "band"
    dimension: str
    id: str
    set: dict[str, Any]

    def apply(self, draft: Draft) -> Draft:
        dimension = dimension_in(draft, self.dimension)
        bands, whole = list(dimension.bands), with_gaps_marked(draft)
        if self.set.get("start") not in (None, ""):  # moving one boundary leaves the others be
            starts = [None, *whole.band_starts(dimension)[1:]]
            bands = [band.but(start=start) for band, start in zip(bands, starts, strict=False)]
        dimension = dimension.but(bands=put(bands, changed(existing(bands, self.id), self.set)))
        for low, high in pairwise(whole.band_starts(dimension) if "start" in self.set else ()):
            if low >= high:
                raise BadEdit(
                    f"Levels must rise: {format_number(high)} is not above {format_number(low)}."
                )
        return draft.with_dimension(dimension)


class AddBand(Edit):
    do: Literal["add-band"] = "add-band"
    dimension: str

    def apply(self, draft: Draft) -> Draft:
        dimension = dimension_in(draft, self.dimension)
        taken = {band.id for band in dimension.bands}
        band = DraftBand(id=next(f"b{n}" for n in count(1) if f"b{n}" not in taken))
        return draft.with_dimension(dimension.but(bands=[*dimension.bands, band]))


class RemoveBand(Edit):
    do: Literal["remove-band"] = "remove-band"
    dimension: str
    id: str

    def apply(self, draft: Draft) -> Draft:
        dimension = dimension_in(draft, self.dimension)
        gone = existing(dimension.bands, self.id)
        bands = [band for band in dimension.bands if band is not gone]
        bands[:1] = [band.but(start=None) for band in bands[:1]]
        return draft.with_dimension(dimension.but(bands=bands))


class SpreadBands(Edit):
    do: Literal["spread-bands"] = "spread-bands"
    dimension: str

    def apply(self, draft: Draft) -> Draft:
        dimension = dimension_in(draft, self.dimension)
        return draft.with_dimension(
            dimension.but(bands=[b.but(start=None) for b in dimension.bands])
        )
