"""Ids for options and rows."""

import hashlib
from collections.abc import Collection, Iterable

from assessments.document.question import Option


def id_for(text: str, taken: Collection[str] = ()) -> str:
    """Made from the first wording, not the place, so that a page's markup hints at no key."""
    made = "o" + hashlib.sha256(text.encode()).hexdigest()[:5]
    return id_for(made + text, taken) if made in taken else made


def options_from(texts: Iterable[str], *, first_points: int | None = None) -> tuple[Option, ...]:
    options: list[Option] = []
    for place, text in enumerate(texts):
        points = None if first_points is None else first_points + place
        options.append(Option(id=id_for(text, [o.id for o in options]), text=text, points=points))
    return tuple(options)
