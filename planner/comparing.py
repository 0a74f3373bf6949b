"""What publishing would change, in an author's words."""

from collections.abc import Iterator

from assessments.document.document import Document
from assessments.document.values import find
from planner.draft.knowledge import counted

PARTS = {
    "plan_type": "the kind",
    "title": "the title",
    "language": "the language",
    "intro": "the introduction",
    "closing": "the closing words",
    "theme": "the look",
    "settings": "the settings",
    "total": "the total",
    "expert": "the expert",
}


def changes_between(live: Document, draft: Document) -> Iterator[str]:
    if parts := [
        words for name, words in PARTS.items() if getattr(live, name) != getattr(draft, name)
    ]:
        yield f"Changed: {', '.join(parts)}."
    for dimension in draft.dimensions:
        before = find(live.dimensions, dimension.id)
        if before is None:
            yield f"New {draft.kind.area}: “{dimension.name}”."
        elif before.name != dimension.name:
            yield f"“{before.name}” is now “{dimension.name}”."
        elif before != dimension:
            yield f"“{dimension.name}” has different scoring or texts."
    for dimension in (d for d in live.dimensions if not find(draft.dimensions, d.id)):
        yield f"Removed: “{dimension.name}”."

    old, new = live.questions_by_id, draft.questions_by_id
    kept = [key for key in new if key in old]
    counts = {
        "added": len(new) - len(kept),
        "removed": len(old) - len(kept),
        "changed": sum(old[key] != new[key] for key in kept),
    }
    yield from (f"{counted(n, draft.kind.item)} {verb}." for verb, n in counts.items() if n)
    if kept != [key for key in old if key in new]:
        yield f"The {draft.kind.item}s are in a new order."
