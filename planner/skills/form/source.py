"""The author's source material: what the model is shown of it, and finding its quotations."""

import re

from assessments.document.values import fold

SHOWN = 16_000  # characters, which small models' windows can still hold
PIECE = 1500
SHORTEST_QUOTE = 15


def excerpt(source: str, about: str) -> str:
    """All of it if it fits; otherwise the pieces that share most words with `about`, in order."""
    if len(source) <= SHOWN:
        return source
    pieces = re.findall(rf"(?s).{{1,{PIECE}}}(?:\n|[.。!?]\s|$)|.{{1,{PIECE}}}", source)
    wanted = {word[:6] for word in re.findall(r"\w{4,}", fold(about))}
    scores = [sum(map(fold(piece).count, wanted)) for piece in pieces]
    kept, room = [], SHOWN
    for index in sorted(range(len(pieces)), key=lambda index: -scores[index]):
        if (room := room - len(pieces[index])) >= 0:
            kept.append(index)
    return "\n…\n".join(pieces[index].strip() for index in sorted(kept))


def is_quoted(quote: str, source: str) -> bool:
    """Letter for letter, but blind to the spacing, hyphens and punctuation that files mangle."""
    letters = _letters(quote)
    return len(letters.encode()) >= SHORTEST_QUOTE and letters in _letters(source)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))
