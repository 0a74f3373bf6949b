from collections.abc import Iterable

from config.jobs.registry import JobFailed
from config.llm.asking import Asker
from planner.draft.draft import Draft
from planner.publishing import NotReady, ready_document
from planner.skills.base import Outcome, Skill, StepSpec

WHO = {"open": "Anyone with the link", "password": "With a password", "invitation": "By invitation"}


class ShareSkill(Skill):
    name = "share"

    def steps(self, draft: Draft, earlier: list[StepSpec]) -> Iterable[StepSpec]:
        return [StepSpec(self.name, None, "checklist", tuple(step.key for step in earlier))]

    def has_work(self, draft: Draft, step: StepSpec, *, model: bool) -> bool:
        return True

    def run(self, draft: Draft, step: StepSpec, asker: Asker | None) -> Outcome:
        try:
            ready_document(draft)
        except NotReady as fault:
            raise JobFailed(str(fault)) from None
        return Outcome("It passed the checklist, and is ready to publish.", publishes=True)

    def brief(self, draft: Draft) -> str:
        sharing = draft.sharing
        parts = ["By invitation" if draft.kind.rates_others else WHO[sharing.access]]
        parts += ["anonymous"] * draft.settings.keeps_no_identity + ["once a person"] * sharing.once
        until = (
            f"until {sharing.closes.day} {sharing.closes:%B}" if sharing.closes else "no end date"
        )
        return ", ".join([*parts, until])
