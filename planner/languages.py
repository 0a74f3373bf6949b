"""Which language a text is in."""

from functools import cache
from typing import Any

from assessments.document.languages import NAMES
from config.children import ChildPool

FAR_LIKELIER = 500  # “Restaurant questionnaire” is about 100 times likelier to be French
DETECTING = ChildPool(1)  # the detector takes 75 MB


def language_of(request: str) -> str:
    """English, unless another known language is far likelier: short texts are easily misjudged."""
    odds = {code: chance for code, chance in odds_of(request).items() if code in NAMES}
    likeliest: str = max(odds, key=odds.__getitem__)
    return likeliest if odds[likeliest] > FAR_LIKELIER * odds["en"] else "en"


def likeliest_language(text: str) -> str:
    """However slightly, and of all languages."""
    return next(iter(odds_of(text)))


def odds_of(text: str) -> dict[str, float]:
    """Of every language, the likeliest first."""
    return dict(DETECTING.call(_ranked, text))


def _ranked(text: str) -> list[tuple[str, float]]:
    return [(str(code), float(chance)) for code, chance in _detector().rank(text)]


@cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
