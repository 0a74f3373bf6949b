"""Lines that give a scale or points to the typed questions under them."""

import re
from bisect import bisect_left, bisect_right

from planner.importers import marks
from planner.importers.batch import Pasted
from planner.importers.lines import Line

SCALE_POINT = re.compile(r"(?<![\w.])(\d{1,2}) ?= ?([^\W\d][^=,;|\d()]*)")
SCALE_JOINT = re.compile(r"(?<![\s.])(\s++(and|or))?[\s.]*+$")


def take_scales(others: list[Line], questions: list[Pasted]) -> list[Line]:
    """“1 = Never, 2 = Sometimes, 3 = Often” answers the statements under it. Returns the rest."""
    runs: list[list[Line]] = []
    for line in (line for line in others if SCALE_POINT.search(line.text)):
        if runs and line.number == runs[-1][-1].number + 1:
            runs[-1].append(line)
        else:
            runs.append([line])
    used: set[int] = set()
    for run in reversed(runs):
        points = [point for line in run for point in SCALE_POINT.findall(line.text)]
        numbers = sorted(int(number) for number, _ in points)
        if len(numbers) < 3 or numbers != list(range(numbers[0], numbers[0] + len(numbers))):
            continue
        for question in questions:
            if question.line > run[0].number and not question.options and not question.has_key:
                question.options = [SCALE_JOINT.sub("", t) for _, t in points]
                question.option_points = {n: float(point[0]) for n, point in enumerate(points)}
                question.type = "scale"
                used |= {line.number for line in run}
    return [line for line in others if line.number not in used]


def take_points_each(others: list[Line], topics: set[int], questions: list[Pasted]) -> set[int]:
    """“2 marks each” holds for the questions under it, until another section's heading.
    Returns the numbers of the lines that said so and nothing else."""
    stated = [(line, each) for line in others if (each := marks.EACH.search(line.text))]
    starts, sections = [line.number for line, _ in stated], sorted(topics)
    for question in questions if stated else ():
        place = bisect_left(starts, question.line)
        if place and question.points is None:
            line, each = stated[place - 1]
            section = bisect_right(sections, line.number)  # 0 above them all, where it is for all
            if section in (0, bisect_left(sections, question.line)):
                question.details["points"] = marks.figure_in(each)
    return {line.number for line, each in stated if len(line.text) < len(each[0]) + 4}
