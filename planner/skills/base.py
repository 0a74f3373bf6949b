"""A skill is a folder: SKILL.md (summary and instructions), a reply's shape, a contract."""

import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from config.llm.asking import Asker
from planner.draft.draft import Draft
from planner.draft.matrix import LABELS
from planner.draft.parts import DraftDimension


class Reply(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)


@dataclass(frozen=True)
class StepSpec:
    skill: str
    dimension: DraftDimension | None
    fingerprint: str
    needs: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return step_key(self.skill, self.dimension)

    @property
    def subject(self) -> DraftDimension:
        if self.dimension is None:
            raise LookupError(f"The {self.skill} step is about the whole plan.")
        return self.dimension


def step_key(skill: str, dimension: DraftDimension | None = None) -> str:
    return f"{skill}:{dimension.id}" if dimension else skill


@dataclass(frozen=True)
class Outcome:
    """`change` is applied to the draft as it is at commit, which the author may have edited."""

    message: str
    change: Callable[[Draft], Draft] = lambda draft: draft
    batch: bool = False  # there may be more to write, so the step runs again while it has work
    publishes: bool = False  # if the author asked for that


class Skill:
    name: str

    @property
    def label(self) -> str:
        return LABELS[self.name]

    @property
    def summary(self) -> str:
        return self._sections[""].split("\n\n")[1].replace("\n", " ")

    def instructions(self, *sections: str) -> str:
        """SKILL.md's general instructions, then the sections that are asked for."""
        return "\n\n".join(self._sections[name] for name in ("Instructions", *sections))

    @cached_property
    def _sections(self) -> dict[str, str]:
        text = Path(inspect.getfile(type(self))).with_name("SKILL.md").read_text(encoding="utf-8")
        opening, *rest = re.split(r"(?m)^## (.+)\n", text)
        return {"": opening} | {k: v.strip() for k, v in zip(rest[::2], rest[1::2], strict=True)}

    def steps(self, draft: Draft, earlier: list[StepSpec]) -> Iterable[StepSpec]:
        raise NotImplementedError

    def has_work(self, draft: Draft, step: StepSpec, *, model: bool) -> bool:
        """Whether there is something to do even though the step's fingerprint has not changed."""
        raise NotImplementedError

    def run(self, draft: Draft, step: StepSpec, asker: Asker | None) -> Outcome:
        """Raises JobFailed or ModelFault, after which the step needs the author."""
        raise NotImplementedError

    def brief(self, draft: Draft) -> str:
        """What it will make, in a few words for the editor."""
        raise NotImplementedError
