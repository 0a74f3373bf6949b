"""The decision matrix: the skills that each type of plan runs, in order."""

from assessments.kinds import KINDS
from planner.tasktree import compound, plan, primitive, when

TREE = compound(
    "plan",
    primitive("form"),
    when("scoring", lambda kind: kind.scored, primitive("scale")),
    primitive("connect"),
    when("result", lambda kind: kind.scored, primitive("report")),
    when("follow-up", lambda kind: kind.has_expert, primitive("expert")),
    primitive("share"),
)

MATRIX = {
    name: tuple(leaf.name for leaf in plan(TREE, kind).leaves) for name, kind in KINDS.items()
}

# What authors call each skill.
LABELS = {
    "form": "Questions",
    "scale": "Scoring",
    "connect": "Pages",
    "report": "Report",
    "expert": "Expert",
    "share": "Share",
}

STYLED = ("connect", "report", "expert")  # the tasks that carry a lookAndFeel
MECHANICAL = ("scale", "share")  # the skills that are code, and read no notes
