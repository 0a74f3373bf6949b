"""The decision matrix: the skills that each type of plan runs, in order."""

MATRIX: dict[str, tuple[str, ...]] = {
    "consultation": ("form", "scale", "connect", "report", "expert", "share"),
    "assessment": ("form", "scale", "connect", "report", "share"),
    "report": ("form", "scale", "connect", "report", "share"),
    "exam": ("form", "scale", "connect", "report", "share"),
    "survey": ("form", "connect", "share"),
    "learn": ("form", "connect", "share"),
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
