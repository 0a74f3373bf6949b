"""How far a plan's build has come, skill by skill, for the editor and the `build` command."""

from dataclasses import dataclass
from functools import cached_property

from config.llm.endpoints import only_built_in
from config.llm.usage import built_in_pace
from planner.build.engine import needs_running
from planner.build.steps import decompose
from planner.draft.draft import Draft
from planner.draft.knowledge import counted
from planner.models import Build, Entry, Plan, Step
from planner.skills import SKILLS
from planner.skills.base import Skill, StepSpec

State = Step.State


@dataclass(frozen=True)
class StepProgress:
    spec: StepSpec
    state: str
    message: str
    draft: Draft

    @property
    def label(self) -> str:
        dimension = self.spec.dimension
        return (dimension.name or "Total") if dimension else SKILLS[self.spec.skill].label

    @property
    def written(self) -> list[str]:
        return SKILLS[self.spec.skill].written(self.draft, self.spec)

    @property
    def has_writing(self) -> bool:
        return self.state != State.DONE and SKILLS[self.spec.skill].would_write(
            self.draft, self.spec
        )

    @property
    def effort(self) -> int:
        skill, draft = SKILLS[self.spec.skill], self.draft
        to_come = self.state in (State.WAITING, State.WORKING)
        has_work = to_come and skill.has_work(draft, self.spec, model=True)
        return skill.effort(draft, self.spec) if has_work else 0


@dataclass(frozen=True)
class Stage:
    skill: Skill
    brief: str
    steps: list[StepProgress]

    @property
    def done(self) -> int:
        return sum(step.state == State.DONE for step in self.steps)

    @property
    def state(self) -> str:
        states = {step.state for step in self.steps}
        order = (State.WORKING, State.NEEDS_YOU, State.WAITING, State.HELD)
        return next((state for state in order if state in states), State.DONE)


@dataclass(frozen=True)
class Progress:
    build: Build | None
    stages: list[Stage]

    @property
    def running(self) -> bool:
        return self.build is not None and self.build.state == Build.State.RUNNING

    @property
    def steps(self) -> list[StepProgress]:
        return [step for stage in self.stages for step in stage.steps]

    @property
    def done(self) -> int:
        return sum(stage.done for stage in self.stages)

    @property
    def due(self) -> list[str]:
        """What the next build will write, after one has been run."""
        waiting = (step.spec for step in self.steps if step.state != State.DONE)
        return [spec.title for spec in waiting if spec.skill != "share"]

    @property
    def stuck(self) -> list[StepProgress]:
        return [step for step in self.steps if step.state == State.NEEDS_YOU]

    @property
    def built(self) -> bool:
        return all(stage.state == State.DONE for stage in self.stages)

    @property
    def has_writing(self) -> bool:
        """Whether a model would add anything in the next build."""
        return any(step.has_writing for step in self.steps)

    @cached_property
    def seconds_left(self) -> float:
        """At the built-in model's measured pace, which running builds share. Otherwise 0."""
        if not only_built_in() or not (pace := built_in_pace()):
            return 0
        others = Build.objects.filter(state=Build.State.RUNNING).count() - self.running
        return pace * sum(step.effort for step in self.steps) * (1 + others)

    @property
    def time_left(self) -> str:
        if self.seconds_left < 45:
            return "under a minute" if self.seconds_left else ""
        return f"about {counted(round(self.seconds_left / 60), 'minute')}"


def progress_of(plan: Plan, draft: Draft, *, model: bool) -> Progress:
    """Between builds, a step that an edit has outdated shows as waiting for the next one."""
    build, rows = plan.builds.last(), {row.key: row for row in plan.steps.all()}
    running = build is not None and build.state == Build.State.RUNNING
    stages = {name: Stage(SKILLS[name], SKILLS[name].brief(draft), []) for name in draft.skills}
    due: set[str] = set()
    blocking: set[str] = set()
    may_be_mended = build is not None and _edited_since_stopping(plan, build)
    for spec in decompose(draft):
        row = rows.get(spec.key)
        state, message = (row.state, row.message) if row else (State.WAITING, "")
        if not running and state == State.DONE and spec.skill != "share":
            rewritten = spec.skill == "scale" and due & {"form", f"form:{spec.subject.id}"}
            state = State.WAITING if rewritten or needs_running(draft, spec, row, model) else state
        if may_be_mended and state in (State.NEEDS_YOU, State.HELD):
            if _is_still_blocked(draft, spec, state, blocking):
                blocking.add(spec.key)
            else:
                state = State.WAITING
        due |= {spec.key} if state != State.DONE else set()
        shown = message if state in (State.DONE, State.NEEDS_YOU) else ""
        stages[spec.skill].steps.append(StepProgress(spec, state, shown, draft))
    return Progress(build, list(stages.values()))


def _edited_since_stopping(plan: Plan, build: Build) -> bool:
    edits = plan.history.filter(kind__in=(Entry.Kind.EDIT, Entry.Kind.UNDO, Entry.Kind.REDO))
    stopped = build.finished_at if build.state == Build.State.NEEDS_YOU else None
    return stopped is not None and edits.filter(created_at__gt=stopped).exists()


def _is_still_blocked(draft: Draft, spec: StepSpec, state: str, blocking: set[str]) -> bool:
    if state == State.HELD:
        return not blocking.isdisjoint(spec.needs)
    return spec.skill != "share" and SKILLS[spec.skill].has_work(draft, spec, model=True)
