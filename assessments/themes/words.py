"""Reads a colour out of a look such as “calm, deep blue”, with no model."""

import re

COLOURS = {
    "red": "#c8322b", "crimson": "#b3173b", "burgundy": "#7a1f35", "maroon": "#7a1f2b",
    "coral": "#f0705a", "orange": "#e2701a", "terracotta": "#b95c38", "peach": "#f4a582",
    "amber": "#e09b14", "gold": "#cfa32e", "golden": "#cfa32e", "yellow": "#eec21b",
    "lime": "#7db81c", "olive": "#6b7230", "sage": "#7c9a78", "green": "#22874f",
    "emerald": "#0f8a5f", "mint": "#4fc79b", "teal": "#12807e", "turquoise": "#1cb0b0",
    "cyan": "#14a5c4", "blue": "#2563d0", "navy": "#1c3266", "indigo": "#4338b8",
    "violet": "#7a3fd1", "purple": "#7436a8", "lavender": "#a18bdc", "lilac": "#b48fd6",
    "magenta": "#c0268c", "pink": "#d9558f", "rose": "#cc4f6c", "brown": "#7a5232",
    "grey": "#5f6672", "gray": "#5f6672", "slate": "#4b5b73", "charcoal": "#33373e",
}  # fmt: skip
SHADES = {"deep": -0.1, "dark": -0.12, "light": 0.14, "pale": 0.18, "pastel": 0.16, "sky": 0.14}


def colour_in(words: str) -> tuple[str, float] | None:
    """The first colour named, and how much lighter (or darker) the word before it asks for."""
    previous = ""
    for word in re.findall(r"#[0-9a-f]{6}\b|[a-z]+", words.lower()):
        if word in COLOURS or word.startswith("#"):
            return COLOURS.get(word, word), SHADES.get(previous, 0)
        previous = word
    return None
