import pytest
from coloraide import Color

from assessments.themes import resolve_theme, tint_from_words
from assessments.themes.presets import PRESETS


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("colour", ["", "#ffff00", "#ffffff", "#000000", "#808080", "#00ff88"])
def test_any_colour_is_made_readable(name, colour):
    for theme in (resolve_theme(name, brand=colour), resolve_theme(name, tint=colour)):
        for palette in (theme.screen, theme.paper):
            assert Color(palette.on_accent).contrast(palette.accent) >= 4.5
            for ground in (palette.page, palette.glow, palette.card):
                inks = (palette.text, palette.muted, palette.accent_text, palette.error)
                assert min(Color(ink).contrast(ground) for ink in inks) >= 4.5
                assert Color(palette.edge).contrast(ground) >= 3


def test_a_readable_brand_colour_is_kept_exactly():
    assert resolve_theme("Clean", brand="#7a1f35").screen.accent == "#7a1f35"


def test_themes_differ_in_more_than_colour():
    shapes = {(p.heading, p.body, p.radius, p.backdrop) for p in PRESETS.values()}
    assert len(shapes) == len(PRESETS) == 12


def test_colour_words():
    assert tint_from_words("calm, green") == "#22874f"
    assert Color(tint_from_words("deep green")).luminance() < Color("#22874f").luminance()
    assert tint_from_words("professional}</style>") == ""
