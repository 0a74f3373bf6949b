"""What a model is shown of a text that is too long for it."""

import re
from collections.abc import Callable

SHOWN = 16_000  # characters, which small models' windows can still hold
PIECE = 1500


def excerpt(source: str, about: str, most: int = SHOWN) -> str:
    """All of it if it fits; otherwise the pieces that share most words with `about`, in order."""
    if len(source) <= most:
        return source
    size = min(PIECE, most // 3)
    pieces = re.findall(rf"(?s).{{1,{size}}}(?:\n|[.。!?]\s|$)|.{{1,{size}}}", source)
    scores = list(map(bearing_on(about), pieces))
    kept, room = [], most
    for index in sorted(range(len(pieces)), key=lambda index: -scores[index]):
        if (room := room - len(pieces[index])) >= 0:
            kept.append(index)
    return "\n…\n".join(pieces[index].strip() for index in sorted(kept))


def bearing_on(about: str) -> Callable[[str], int]:
    """Counts how often a text uses the words of `about`."""
    wanted = {word[:6] for word in re.findall(r"\w{4,}", about.casefold())}
    return lambda text: sum(map(text.casefold().count, wanted))
