"""Keys that stand for several right answers: “colour/color”, “Myanmar; Burma”, “101₂”."""

import re
import unicodedata

from assessments.questions.numerals import split_number
from assessments.questions.quantities import read_quantity
from planner.importers.batch import Pasted

BASED = re.compile(r"([\dA-F]+(?:[.,][\dA-F]+)?) ?([₂-₉]|₁[₀-₆])")
SEPARATOR = re.compile(
    r"(?:(?<!\s)\s++)?[;；؛|]\s*|(?<!\s)\s++/\s+"
    r"|(?<=[^\W\d]{3})/|/(?=[^\W\d]{3})|(?<=[一-鿿])[/／]"
)
NOT_WORDS = re.compile(r"[=<>{}+*^\\]|\w\(|://|^/|;$")
# With these, the key may list things that are all needed.
ASKS_FOR_SEVERAL = re.compile(
    r"\b(?:two|three|four|five|both|all|list|order|pair|and|dos|tres|deux|trois|zwei|drei|beiden?"
    r"|dois|duas|três|(?:name|give|state) \d)\b|_{3}[^_]+_{3}",
    re.I,
)
# With these, a slash may divide: distance/time.
ASKS_FOR_QUOTIENT = re.compile(r"f[oó]rm[ue]l|equation|\bunit|\bratio\b|defin|calcul|measure", re.I)
MAY_HAVE_OTHERS = re.compile(
    r"\s(?:or|o|ou|oder|أو)\s|\w\s\((?![±+])|\b[A-Z]+/[A-Z]+\b"
    r"|\b[a-z]?[aeiou][a-z]?/[a-z]?[aeiou][a-z]?\b"  # el/la, but not dy/dx
)


def take_base(question: Pasted) -> None:
    """Few can type the ₂ of 101₂. With no figure first, as in F₂, it is chemistry."""
    based = BASED.fullmatch(question.answer)
    if based and re.search(r"\d", based[1]):
        digits, base = based[1], unicodedata.normalize("NFKC", based[2])
        question.take_texts([digits, f"{digits}_{base}", f"{digits} base {base}"])
        question.flag(f"has a key in base {base}, so it is matched as text. “{digits}” is right")


def take_alternatives(question: Pasted) -> None:
    key = question.answer
    parts = [part for part in SEPARATOR.split(key) if part]
    if "/" in key and any(read_quantity(text, "en") for text in (key, f"1 {key}")):
        return  # a fraction, or a unit such as grams/mole
    if len(parts) > 1 and _are_alternatives(parts, question):
        question.take_texts(parts)
        listed = ", ".join(f"“{part}”" for part in parts)
        question.flag(f"takes any one of {listed} as right. Check that one is enough")
    elif len(parts) > 1 or MAY_HAVE_OTHERS.search(key):
        question.flag("has an answer that must be typed in full. Split up any alternatives")


def _are_alternatives(parts: list[str], question: Pasted) -> bool:
    key = question.answer
    values = {number[0] for part in parts if (number := split_number(part, "en"))}
    is_one_name = re.fullmatch(r"[A-Z/]+", key)  # TCP/IP
    is_phrase = re.search(r"\w/\w", key) and " " in key  # in “red/blue light”, a word is shared
    is_ending = "/" in key and len(min(parts, key=len)) < 3 and key.isascii()  # alumno/a
    divides = "/" in key and ASKS_FOR_QUOTIENT.search(question.text)
    is_unclear = NOT_WORDS.search(key) or is_one_name or is_phrase or is_ending or divides
    return len(values) < 2 and not is_unclear and not ASKS_FOR_SEVERAL.search(question.text)
