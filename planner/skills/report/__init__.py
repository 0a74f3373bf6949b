from collections.abc import Iterator

from assessments.document.dimension import TOTAL
from config.llm.prompts import Prompt
from planner.draft.draft import Draft
from planner.draft.fingerprints import report_basis
from planner.draft.knowledge import knowledge
from planner.draft.parts import DraftDimension
from planner.draft.slots import band_slot, band_slots, profile_slot, profile_slots
from planner.skills.base import Outcome, Reply, Skill, StepSpec, Writer
from planner.skills.contracts import distinct, exactly, finished, no_statistics_beyond, sized
from planner.skills.language import written_in
from planner.skills.passages import filled, open_slots, without_a_model
from planner.skills.report import pieces

TONES = {"good": "good", "fair": "middling", "poor": "a concern", "neutral": "neither good nor bad"}


class Level(Reply):
    name: str
    meaning: str
    steps: list[str]


class Levels(Reply):
    levels: list[Level]


class Portrait(Reply):
    title: str
    text: str


class ReportSkill(Skill):
    name = "report"

    def fingerprint(self, draft: Draft, dimension: DraftDimension | None) -> str:
        return report_basis(draft, dimension) if dimension else ""

    def needs(self, dimension: DraftDimension | None, earlier: StepSpec) -> bool:
        return earlier.skill == "scale" and earlier.dimension == dimension

    def has_work(self, draft: Draft, step: StepSpec, *, model: bool) -> bool:
        return model and bool(open_slots(draft, _needed(draft, step.subject)))

    def effort(self, draft: Draft, step: StepSpec) -> int:
        if draft.is_outcome(step.subject):
            return pieces.TOKENS_A_PORTRAIT
        return pieces.TOKENS_A_LEVEL * len(step.subject.bands)

    def run(self, draft: Draft, step: StepSpec, writer: Writer | None) -> Outcome:
        dimension = step.subject
        if writer is None or not self.has_work(draft, step, model=True):
            return without_a_model(draft, _needed(draft, dimension))
        if draft.is_outcome(dimension):
            portrait = writer.ask(self.profile_prompt(draft, dimension))
            texts = {profile_slot(dimension.id, part): text for part, text in portrait}
        else:
            texts = _texts(dimension, writer.ask(self.levels_prompt(draft, dimension)))
        return Outcome("Written.", lambda now: filled(now, texts))

    def levels_prompt(self, draft: Draft, dimension: DraftDimension) -> Prompt[Levels]:
        count = len(dimension.bands)
        lines = [*self._about(draft, dimension), f"Its {count} levels, from the lowest scores up:"]
        for index, band in enumerate(dimension.bands):
            slot = band_slot(dimension.id, band.id, "name")
            named = "" if open_slots(draft, [slot]) else f", named “{draft.text(slot)}”"
            lines.append(
                f"{index + 1}. This level is {TONES[dimension.tone(index, count)]}{named}."
            )
        honest = finished & no_statistics_beyond("\n".join(lines))

        def contract(reply: Levels) -> Iterator[str]:
            names = exactly(count, "levels") & sized(2, 120) & distinct(near=100) & finished
            yield from names(*(level.name for level in reply.levels))
            meanings = sized(30, 900) & distinct() & honest & written_in(draft.language)
            yield from meanings(*(level.meaning for level in reply.levels))
            for level in reply.levels:
                yield from (sized(10, 320) & distinct() & finished)(*level.steps)
                if not 2 <= len(level.steps) <= 5:
                    yield f"“{level.name[:30]}” needs three steps."

        return Prompt(
            self.instructions("levels", *self.sections_for(draft.kind)),
            "\n".join(lines),
            Levels,
            contract,
            max_tokens=200 + 400 * count,
            counts={"levels": count},
            in_pieces=lambda p: Levels(levels=pieces.levels(p, draft, dimension)),
        )

    def profile_prompt(self, draft: Draft, dimension: DraftDimension) -> Prompt[Portrait]:
        def contract(reply: Portrait) -> Iterator[str]:
            yield from (sized(2, 60) & finished)(reply.title)
            yield from (sized(80, 1500) & finished & written_in(draft.language))(reply.text)

        told = "\n".join(self._about(draft, dimension))
        return Prompt(
            self.instructions("profile"),
            told,
            Portrait,
            contract,
            max_tokens=700,
            in_pieces=lambda p: Portrait(**pieces.portrait(p, draft, dimension)),
        )

    def _about(self, draft: Draft, dimension: DraftDimension) -> list[str]:
        lines = [knowledge(draft, self.name), ""]
        if dimension.id == TOTAL:
            return [*lines, "Write about the total score, which sums up all the dimensions."]
        lines.append(f"Write about the dimension “{dimension.name}”, which asks:")
        return lines + [f"- {q.text}" for q in draft.questions_in(dimension.id)[:20]]

    def written(self, draft: Draft, step: StepSpec) -> list[str]:
        dimension = step.subject
        pairs = [profile_slots(dimension)] + [
            [band_slot(dimension.id, band.id, part) for part in ("name", "text")]
            for band in dimension.bands
        ]
        return [": ".join(map(draft.text, p)) for p in pairs if p and all(map(draft.text, p))]

    def brief(self, draft: Draft) -> str:
        if draft.settings.outcome == "highest":
            return "A portrait of each type"
        chart = "Radar" if len(draft.dimensions) >= 3 else "Bar"
        return f"{chart} summary and a section for each {draft.kind.area}"


def _needed(draft: Draft, dimension: DraftDimension) -> list[str]:
    """The slots that must be filled. Advice is not among them, since an author may want none."""
    if draft.is_outcome(dimension):
        return profile_slots(dimension)
    return [slot for slot in band_slots(dimension) if not slot.endswith(".advice")]


def _texts(dimension: DraftDimension, reply: Levels) -> dict[str, str]:
    texts = {}
    for band, level in zip(dimension.bands, reply.levels, strict=True):
        advice = "\n".join(f"- {step.lstrip('-• ')}" for step in level.steps)
        for part, text in (("name", level.name), ("text", level.meaning), ("advice", advice)):
            texts[band_slot(dimension.id, band.id, part)] = text
    return texts
