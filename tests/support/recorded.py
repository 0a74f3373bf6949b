"""Replies that a capable model wrote from the product's exact prompts, and nothing else."""

import json
import re
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "fixtures" / "builds"


def recording(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


def reply_key(asked):
    """What a prompt asks for. Unlike its wording, that survives an edit to the instructions."""
    told = asked.body["messages"][1]["content"]
    subject = re.search(r"the dimension “(.+)”|the (total) score", told)
    if asked.shape == "Solutions":
        return f"Solutions: {told.splitlines()[0][3:43]}"
    return f"{asked.shape}: {subject[1] or subject[2]}" if subject else asked.shape
