"""Numbered questions as people type them, with any lettered answers and a marked key."""

import re
from dataclasses import dataclass, field
from typing import Any

from assessments.document.values import fold
from assessments.kinds import Kind

NUMBERED = re.compile(r"(?:Q ?)?\d{1,4}[.):]\s+(\S.*)")
LETTERED = re.compile(r"([*✓✔]\s*)?(?:\(?[a-hA-H][.)]|[-•])\s+(\S.*?)(\s*[*✓✔]|\s+\(correct\))?")
ANSWER = re.compile(r"(?:correct |right )?(?:answer|key)\s*[:=]\s*(\S.*)", re.I)
MARKS = re.compile(r"[(\[](\d{1,3}) (?:marks?|points?)[)\]]", re.I)


@dataclass
class Pasted:
    text: str
    options: list[str] = field(default_factory=list)
    right: set[int] = field(default_factory=set)
    answer: str = ""

    def take_answer(self, answer: str) -> None:
        """By its words or its letter. One that names no option is no key: it is never guessed."""
        letters = re.fullmatch(r"\(?([a-h])(?:[.)].*)?", answer, re.I)
        named = [n for n, option in enumerate(self.options) if fold(option) == fold(answer)]
        lettered = [ord(letters[1].lower()) - ord("a")] if letters else []
        self.right.update(n for n in named or lettered if n < len(self.options))
        self.answer = "" if self.options else answer

    def as_data(self, kind: Kind) -> dict[str, Any]:
        """As a plan file would give it."""
        if kind.has_cards:
            return {"text": self.text, "back": self.answer, "type": "card"}
        data: dict[str, Any] = {"text": self.text, "answer": self.answer}
        if kind.keyed and (marks := MARKS.search(self.text)):
            data["points"] = marks[1]
        if self.options:
            data["options"] = [
                {"text": text, "correct": n in self.right} for n, text in enumerate(self.options)
            ]
            rated = kind.scored and not kind.keyed and not self.right
            listed = "checkboxes" if len(self.right) > 1 else "scale" if rated else "choice"
            return data | {"type": listed}
        if kind.keyed:
            essay = int(data.get("points", 1)) > 1 and not self.answer
            return data | {"type": "longtext" if essay else "text"}
        return data | {"type": "longtext" if not kind.scored and "?" in self.text else "scale"}


def read_numbered(text: str) -> tuple[list[Pasted], list[str]]:
    """The questions, and the lines that are part of none."""
    questions: list[Pasted] = []
    rest, last = [], None
    for line in map(str.strip, text.split("\n")):
        if numbered := NUMBERED.fullmatch(line):
            questions.append(last := Pasted(numbered[1]))
        elif questions and (answer := ANSWER.fullmatch(line)):
            questions[-1].take_answer(answer[1])
            last = None
        elif questions and (option := LETTERED.fullmatch(line)):
            question = questions[-1]
            question.right |= {len(question.options)} if option[1] or option[3] else set()
            question.options.append(option[2])
            last = None
        elif last and line and not re.search(r"[.?!:)？。]$", last.text):
            last.text += f" {line}"  # a long question that was wrapped
        else:
            rest.append(line)
            last = None
    return questions, rest
