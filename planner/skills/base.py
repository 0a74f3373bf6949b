"""A skill is a folder: SKILL.md (summary and instructions), a reply's shape, a contract."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

from pydantic import BaseModel, ConfigDict

from assessments.kinds import Kind
from config.llm.prompts import Prompt
from config.llm.replies import Shape
from planner.draft.draft import Draft
from planner.draft.matrix import LABELS
from planner.draft.parts import DraftDimension

SECTION_BREAK = "\n\n\n"


class Reply(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)


class Writer(Protocol):
    """Whatever supplies the words: connected models, or a reply pasted from a chatbot."""

    @property
    def batch(self) -> int:
        """The most items to ask for at once."""

    def ask(self, prompt: Prompt[Shape], purpose: str = "") -> Shape:
        """A reply that keeps the prompt's contract. `purpose` names any second, separate call."""


@dataclass(frozen=True)
class StepSpec:
    skill: str
    dimension: DraftDimension | None
    fingerprint: str
    needs: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.skill}:{self.dimension.id}" if self.dimension else self.skill

    @property
    def title(self) -> str:
        label = LABELS[self.skill]
        return f"{label} for {self.dimension.name or 'the total'}" if self.dimension else label

    @property
    def subject(self) -> DraftDimension:
        if self.dimension is None:
            raise LookupError(f"The {self.skill} step is about the whole plan.")
        return self.dimension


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
        return SECTION_BREAK.join(map(self.section, ("Instructions", *sections)))

    def sections_for(self, kind: Kind) -> list[str]:
        """The section that is named after a plan type's way of writing, if there is one."""
        return [kind.writing] if kind.writing in self._sections else []

    def section(self, name: str) -> str:
        return self._sections[name]

    @cached_property
    def manual(self) -> str:
        return Path(inspect.getfile(type(self))).with_name("SKILL.md").read_text(encoding="utf-8")

    @cached_property
    def _sections(self) -> dict[str, str]:
        opening, *rest = re.split(r"(?m)^## (.+)\n", self.manual)
        return {"": opening} | {k: v.strip() for k, v in zip(rest[::2], rest[1::2], strict=True)}

    def fingerprint(self, draft: Draft, dimension: DraftDimension | None) -> str:
        """A fingerprint of everything that changes a step's meaning."""
        raise NotImplementedError

    def needs(self, dimension: DraftDimension | None, earlier: StepSpec) -> bool:
        """Whether its step for this dimension must wait for an earlier one."""
        return False

    def has_work(self, draft: Draft, step: StepSpec, *, model: bool) -> bool:
        """Whether there is something to do even though the step's fingerprint has not changed."""
        raise NotImplementedError

    def would_write(self, draft: Draft, step: StepSpec) -> bool:
        """Whether running it with a model would change the draft."""
        return self.has_work(draft, step, model=True)

    def run(self, draft: Draft, step: StepSpec, writer: Writer | None) -> Outcome:
        """Raises JobFailed or ModelFault, after which the step needs the author."""
        raise NotImplementedError

    def effort(self, draft: Draft, step: StepSpec) -> int:
        """About how many tokens the built-in model would write for a step that has work."""
        return 0

    def written(self, draft: Draft, step: StepSpec) -> list[str]:
        """What there is of a step's output, for the author to read as it arrives."""
        return []

    def brief(self, draft: Draft) -> str:
        """What it will make, in a few words for the editor."""
        raise NotImplementedError
