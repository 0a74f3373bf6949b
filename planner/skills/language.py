"""Whether a model wrote in the plan's language."""

from collections.abc import Iterator, Sequence

from assessments.document.languages import base_of, name_of
from planner.languages import odds_of
from planner.skills.contracts import Contract

ENOUGH = 60  # bytes; on less, the detector guesses
SURE = 0.8
RULED_OUT = 0.02  # close relatives share the odds, so the wanted language need not come first


def written_in(language: str) -> Contract:
    def problems(texts: Sequence[str]) -> Iterator[str]:
        text = " ".join(texts).replace("{subject}", "")
        if len(text.encode()) >= ENOUGH:
            odds = odds_of(text)
            if max(odds.values()) > SURE and odds.get(base_of(language), 1) < RULED_OUT:
                yield f"This is not in {name_of(language)}. Write all of it in that language."

    return Contract(problems)
