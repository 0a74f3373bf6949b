"""Typed questions that differ from the rest of their file, and so may have been misread."""

from itertools import pairwise

from planner.importers.batch import Pasted
from planner.importers.typed import Typed


def note_doubts(written: list[Typed], questions: list[Pasted]) -> None:
    pairs = list(zip(written, questions, strict=True))
    for (above, _), (typed, question) in pairwise(pairs):
        counted = above.number.isdecimal() and typed.number.isdecimal() and not typed.first.listed
        if counted and int(typed.number) not in (1, int(above.number) + 1):
            question.note(
                f"Its number, {typed.number}, comes after {above.number}. "
                "Check that a question starts here, and that none is missing."
            )
    starred = [
        question
        for typed, question in pairs
        if "".join(c.text for c in typed.choices).count("*") > "".join(question.options).count("*")
        and question.options
    ]
    has_points_above = False
    for typed, question in pairs:
        if has_points_above and question.points is None:
            question.note("It has no “Points:” line, as a question above has, so it is worth 1.")
        has_points_above = has_points_above or "points" in typed.above
    if 2 * len(starred) < sum(bool(typed.choices) for typed in written):
        for question in starred:
            question.note("A star is taken to mark its right answer. Check that it is not wording.")
