from planner.draft.draft import Draft
from planner.skills import SKILLS
from planner.skills.base import StepSpec


def decompose(draft: Draft) -> list[StepSpec]:
    """The only source of steps, for the engine and the editor alike. Each follows what it needs."""
    steps: list[StepSpec] = []
    for name in draft.skills:
        steps += list(SKILLS[name].steps(draft, steps))
    return steps
