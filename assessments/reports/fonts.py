"""The fonts that PDFs are set in: the themes' own, those for other scripts, and what all lack."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from assessments.document.languages import base_of
from assessments.document.theme import Typeface
from assessments.reports import typst_calls
from assessments.reports.typst_calls import TYPST, FontSource

if TYPE_CHECKING:
    import typst

SHIPPED = Path(__file__).with_name("typefaces")  # made by scripts/theme-fonts
EMBEDDED = "Libertinus Serif"
EMBEDDED_MONO = "DejaVu Sans Mono"

# Display faces often stop at Latin letters, so a broad one stands behind them.
TYPEFACES: dict[Typeface, tuple[str, ...]] = {
    "serif": ("Formwright Serif",),
    "sans": ("Formwright Sans",),
    "humanist": ("Formwright Humanist", "Formwright Sans"),
    "rounded": ("Formwright Rounded", "Formwright Sans"),
    "slab": ("Formwright Slab", "Formwright Serif"),
    "mono": (EMBEDDED_MONO,),
    "classical": ("Formwright Classical", "Formwright Serif"),
}

# fmt: off
# For each script, sans-serif and then serif families. Left alone, Typst takes any font that has
# the character, which may be a decorative one or one drawn for another country.
SCRIPTS = {
    "ar": (("Noto Sans Arabic", "Geeza Pro", "Segoe UI"), ("Noto Naskh Arabic",)),
    "he": (("Noto Sans Hebrew", "Arial Hebrew", "Segoe UI"), ("Noto Serif Hebrew",)),
    "zh": (("Noto Sans CJK SC", "Noto Sans SC", "PingFang SC", "Microsoft YaHei"),
           ("Noto Serif CJK SC", "Noto Serif SC", "Songti SC")),
    "zh-hant": (("Noto Sans CJK TC", "Noto Sans TC", "PingFang TC", "Microsoft JhengHei"),
                ("Noto Serif CJK TC", "Noto Serif TC", "Songti TC")),
    "ja": (("Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic"),
           ("Noto Serif CJK JP", "Noto Serif JP", "Hiragino Mincho ProN", "Yu Mincho")),
    "ko": (("Noto Sans CJK KR", "Noto Sans KR", "Apple SD Gothic Neo", "Malgun Gothic"),
           ("Noto Serif CJK KR", "Noto Serif KR")),
}
# fmt: on

_REFUSED = re.compile(r'the text `"(.+?)"` could not be displayed')
_ESCAPE = re.compile(r"\\u\{([0-9a-f]+)\}")


def source() -> FontSource:
    folder = settings.FONT_DIR
    return FontSource((SHIPPED, folder) if folder.is_dir() else (SHIPPED,))


def installed() -> "typst.Fonts":
    """The installed fonts. They are scanned once per process, so a new one needs a restart."""
    return typst_calls.scan(source())


def families_for(typeface: Typeface, language: str) -> list[str]:
    """The typeface's families, then an installed one for each other script, then the embedded."""
    present = _families(source())
    with_serifs = typeface in ("serif", "slab", "classical")
    own = script_of(language)
    choices = []
    for script in sorted(SCRIPTS, key=lambda script: script != own):
        sans, serif = SCRIPTS[script]
        choices.append((*serif, *sans) if with_serifs else (*sans, *serif))
    found = [next((name for name in names if name.lower() in present), "") for names in choices]
    return list(dict.fromkeys([*TYPEFACES[typeface], *filter(None, found), EMBEDDED]))


def script_of(language: str) -> str:
    base, *rest = language.split("-")
    if base == "zh" and "hans" not in rest and {"hant", "tw", "hk", "mo"} & set(rest):
        return "zh-hant"
    return base_of(language)


def undrawable(text: str) -> str:
    """The characters that no installed font has, once each, in the order they appear."""
    doubtful = [c for c in dict.fromkeys(text) if not c.isascii() and _has_shape(c)]
    missing = _missing(frozenset(doubtful), source()) if doubtful else frozenset()
    return "".join(c for c in doubtful if c in missing)


def _has_shape(character: str) -> bool:
    return unicodedata.category(character) not in ("Cc", "Cf", "Cs", "Zs", "Zl", "Zp")


@cache
def _families(fonts: FontSource) -> frozenset[str]:
    return frozenset(family.lower() for family in TYPST.call(typst_calls.families, fonts))


@lru_cache(maxsize=512)
def _missing(characters: frozenset[str], fonts: FontSource) -> frozenset[str]:
    complaints = TYPST.call(typst_calls.complaints_about, sorted(characters), fonts)
    named = "".join(_REFUSED.findall(complaints))
    return characters & set(_ESCAPE.sub(lambda match: chr(int(match[1], 16)), named))
