from config.jobs.registry import JobFailed
from planner.draft.draft import Draft
from planner.draft.parts import DraftDimension
from planner.publishing import NotReady, ready_document
from planner.skills.base import Outcome, Skill, StepSpec, Writer

WHO = {"open": "Anyone with the link", "password": "With a password", "invitation": "By invitation"}


class ShareSkill(Skill):
    name = "share"

    def fingerprint(self, draft: Draft, dimension: DraftDimension | None) -> str:
        return "checklist"

    def needs(self, dimension: DraftDimension | None, earlier: StepSpec) -> bool:
        return True

    def has_work(self, draft: Draft, step: StepSpec, *, model: bool) -> bool:
        return True

    def would_write(self, draft: Draft, step: StepSpec) -> bool:
        return False

    def run(self, draft: Draft, step: StepSpec, writer: Writer | None) -> Outcome:
        try:
            ready_document(draft)
        except NotReady as fault:
            raise JobFailed(str(fault)) from None
        return Outcome("It passed the checklist, and is ready to publish.", publishes=True)

    def brief(self, draft: Draft) -> str:
        sharing = draft.sharing
        parts = [WHO[sharing.access]]
        parts += ["anonymous"] * draft.settings.keeps_no_identity + ["once a person"] * sharing.once
        until = (
            f"until {sharing.closes.day} {sharing.closes:%B}" if sharing.closes else "no end date"
        )
        return ", ".join([*parts, until])
