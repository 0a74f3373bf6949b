import re

from config.llm.pieces import SENTENCE, Pieces, briefs_beside
from config.llm.prompts import Prompt
from planner.draft.draft import Draft
from planner.draft.fingerprints import fingerprint, plan_basis
from planner.draft.knowledge import PAGING, knowledge
from planner.draft.parts import DraftDimension
from planner.draft.slots import PAGE_SLOTS
from planner.skills import briefing
from planner.skills.base import Outcome, Reply, Skill, StepSpec, Writer
from planner.skills.contracts import finished, no_statistics_beyond, sized
from planner.skills.language import written_in
from planner.skills.passages import filled, open_slots
from planner.skills.promises import no_promises


class Pages(Reply):
    intro: str
    closing: str
    colour: str


class ConnectSkill(Skill):
    name = "connect"

    def fingerprint(self, draft: Draft, dimension: DraftDimension | None) -> str:
        return fingerprint(plan_basis(draft, self.name), draft.look.words)

    def has_work(self, draft: Draft, step: StepSpec, *, model: bool) -> bool:
        return model and bool(open_slots(draft, PAGE_SLOTS))

    def would_write(self, draft: Draft, step: StepSpec) -> bool:
        is_look_unread = bool(draft.look.words and not draft.look.tint)
        return is_look_unread or self.has_work(draft, step, model=True)

    def effort(self, draft: Draft, step: StepSpec) -> int:
        return 70

    def run(self, draft: Draft, step: StepSpec, writer: Writer | None) -> Outcome:
        if not (self.would_write(draft, step) if writer else open_slots(draft, PAGE_SLOTS)):
            return Outcome("Already written.")
        if writer is None:
            return Outcome("The pages show only what you have written.")
        pages = writer.ask(self.prompt(draft))

        def with_pages(now: Draft) -> Draft:
            now = filled(now, {"intro": pages.intro, "closing": pages.closing})
            asked = now.look.words and now.look.words == draft.look.words
            if asked and re.fullmatch(r"#[0-9a-fA-F]{6}", pages.colour):
                return now.but(look=now.look.but(tint=pages.colour))
            return now

        return Outcome("The cover and the closing words are written.", with_pages)

    def prompt(self, draft: Draft) -> Prompt[Pages]:
        supplied = f"{draft.title} {draft.task(self.name).notes} {draft.material}"
        honest = no_statistics_beyond(supplied) & no_promises(draft, draft.task(self.name).notes)
        contract = sized(4, 700) & finished & honest & written_in(draft.language)
        return Prompt(
            self.instructions(*self.sections_for(draft.kind)),
            knowledge(draft, self.name),
            Pages,
            lambda r: [*sized(20, 700)(r.intro), *contract(r.intro, r.closing)],
            max_tokens=600,
            in_pieces=lambda pieces: _pages(pieces, draft),
        )

    def written(self, draft: Draft, step: StepSpec) -> list[str]:
        return [text for slot in PAGE_SLOTS if (text := draft.text(slot))]

    def brief(self, draft: Draft) -> str:
        if draft.kind.has_cards:
            return "A cover, then the cards"
        return f"A cover, then {PAGING[draft.settings.paging]}"


def _pages(pieces: Pieces, draft: Draft) -> Pages:
    told = briefing.about_plan(draft, "connect", f"Covers: {briefing.area_names(draft)}")
    brief = briefs_beside(__file__)[draft.kind.writing]
    form = [(f"{label}: ", SENTENCE) for label in ("Welcome", "How", "Thanks")]
    welcome, how, thanks = map(briefing.with_subject, pieces.lines(brief, told, form, 0.4))
    return Pages(intro=f"{welcome} {how}", closing=thanks, colour="")


def trial_prompt() -> Prompt[Pages]:
    """The real step with which the Test button tries a model."""
    areas = (DraftDimension(id="d1", name="Planning"), DraftDimension(id="d2", name="Focus"))
    return ConnectSkill().prompt(Draft(title="Study habits check", dimensions=areas))
