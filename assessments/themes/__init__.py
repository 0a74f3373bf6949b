"""Turns a theme's name and an author's colours into values that are always readable."""

from collections.abc import Sequence
from functools import lru_cache

from coloraide import Color

from assessments.document.theme import Palette, Theme
from assessments.themes.presets import PRESETS
from assessments.themes.words import colour_in

# A little above WCAG's 4.5 and 3, so that rounding to hex cannot dip below them.
TEXT_CONTRAST = 4.7
SHAPE_CONTRAST = 3.1


@lru_cache(maxsize=256)
def resolve_theme(name: str, brand: str = "", tint: str = "") -> Theme:
    """`brand` is the author's own colour and becomes the accent. `tint` comes from the look's
    words: it colours the backdrop, and the accent too on a light theme with no brand colour."""
    preset = PRESETS[name]
    dark = Color(preset.page).luminance() < 0.2
    page, glow, card = preset.page, preset.glow, preset.card
    if tint:
        page, glow, card = (_with_hue(colour, tint) for colour in (page, glow, card))
    accent = brand or (tint if tint and not dark else preset.accent)
    ink = _hex(Color(page).convert("oklch").set("l", 0.26)) if dark else preset.text
    paper_accent = brand or (glow if dark else accent)
    paper_card = _mix("#ffffff", paper_accent, 0.05)
    return Theme(
        name=name,
        dark=dark,
        screen=_palette(page, glow, card, preset.text, accent, dark),
        paper=_palette("#ffffff", paper_card, paper_card, ink, paper_accent, dark=False),
        heading=preset.heading,
        body=preset.body,
        weight=preset.weight,
        radius=preset.radius,
        border=preset.border,
        backdrop=preset.backdrop,
        shadow=preset.shadow,
    )


def tint_from_words(words: str) -> str:
    named = colour_in(words)
    if named is None:
        return ""
    colour = Color(named[0]).convert("oklch")
    return _hex(colour.set("l", colour["l"] + named[1]))


def _palette(page: str, glow: str, card: str, text: str, accent: str, dark: bool) -> Palette:
    grounds = (page, glow, card)

    def legible(colour: str, ratio: float = TEXT_CONTRAST) -> str:
        return _shift_until(colour, grounds, ratio, lighter=dark)

    fill = _shift_until(accent, (page, card), SHAPE_CONTRAST, lighter=dark)
    label = max("#ffffff", "#14161c", key=Color(fill).contrast)
    fill = _shift_until(fill, (label,), TEXT_CONTRAST, lighter=label != "#ffffff")
    return Palette(
        page=page,
        glow=glow,
        card=card,
        text=legible(text),
        muted=legible(_mix(text, page, 0.28)),
        line=_mix(page, text, 0.17),
        edge=legible(_mix(page, text, 0.4), SHAPE_CONTRAST),
        accent=fill,
        on_accent=label,
        accent_text=legible(accent),
        good="#6cc391" if dark else "#3a9d6a",
        fair="#e7c878" if dark else "#dfa92c",
        poor="#ea8c74" if dark else "#d6604a",
        error=legible("#ff9d8a" if dark else "#b3261e"),
    )


def _shift_until(colour: str, grounds: Sequence[str], ratio: float, *, lighter: bool) -> str:
    """Moves only the lightness, so a brand colour stays recognisably itself."""
    shifted = Color(colour).convert("oklch")
    for _ in range(100):
        if all(Color(colour).contrast(ground) >= ratio for ground in grounds):
            break
        shifted["l"] = min(max(shifted["l"] + (0.01 if lighter else -0.01), 0), 1)
        colour = _hex(shifted)
    return colour


def _with_hue(colour: str, source: str) -> str:
    base, wanted = Color(colour).convert("oklch"), Color(source).convert("oklch")
    return _hex(base.set("h", wanted["h"]).set("c", min(base["c"], wanted["c"])))


def _mix(first: str, second: str, share: float) -> str:
    return _hex(Color(first).mix(second, share, space="srgb"))


def _hex(colour: Color) -> str:
    return colour.convert("srgb").to_string(hex=True)
