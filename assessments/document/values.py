"""The base of every typed value, and the constrained types that their fields share."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Annotated, Any, Protocol, Self, TypeVar
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel

# Control characters and lone surrogates, which PostgreSQL, XML and PDF each refuse in part.
UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
LARGEST = 1e100  # of any key or typed number, so that its square is still a float
RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱˣ⁽⁾]+")
LOWERED = re.compile(r"(\d?)([₀-₉]+)(?=(\d?))")
LOOKALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹣", "-")
    | dict.fromkeys("‘’‚‛´`ʼʻʹ′", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("⁄∕", "/")
    | dict.fromkeys("⋅∙", "·")
    | dict.fromkeys("º˚", "°")
    | {"٪": "%", "،": ",", "。": "."}
    # Soft hyphens, spaces of no width, and marks of direction.
    | dict.fromkeys("\xad\u200b\u200e\u200f\u061c\u2060\u2066\u2067\u2068\u2069\ufeff", "")
)


class Value(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        alias_generator=to_camel,
        validate_by_name=True,
        allow_inf_nan=False,
        defer_build=True,
    )

    def but(self, **changes: Any) -> Self:
        """A validated copy with some fields changed."""
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        return self.model_validate(fields | changes)

    def __copy__(self) -> Self:
        """Without its cached properties, since `model_copy` goes on to change its fields."""
        copied = super().__copy__()
        for name in vars(copied).keys() - type(self).__pydantic_fields__.keys():
            del vars(copied)[name]
        return copied


def _storable(text: str) -> str:
    if text.isprintable():
        return text
    return UNSTORABLE.sub("", re.sub("\r\n?|[\u2028\u2029]", "\n", text))


def clean_text(text: str) -> str:
    return _storable(text).strip()


def clean_lines(text: str) -> str:
    """Like `clean_text`, but the first of several lines keeps its indentation."""
    lines = re.sub(r"\A\s*\n", "", _storable(text).rstrip())
    return lines if "\n" in lines else lines.strip()


def clean_line(text: str) -> str:
    if text.isprintable():
        return text.strip()
    return re.sub(r"(?<![ \t])[ \t]*+\n\s*", " ", clean_text(text))


def fold(text: str) -> str:
    """The form in which two texts that differ only by case, spacing or quote style are equal."""
    if text.isascii():
        return " ".join(text.lower().split())
    plain = unicodedata.normalize("NFKC", _on_one_line(text)).casefold()
    return " ".join(plain.translate(str.maketrans("‘’“”", "''\"\"")).split())


def plain_characters(text: str) -> str:
    """One spelling for each dash, quote, space and digit. 10² becomes 10^2, and 2½ 2 1/2."""
    text = re.sub("[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]{1,9}/[₀-₉]+", _as_fraction, text.translate(LOOKALIKES))
    text = unicodedata.normalize("NFKC", _on_one_line(text)).translate(LOOKALIKES)
    return " ".join(re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text).split())


def _on_one_line(text: str) -> str:
    """Small digits stay apart from the digits beside them: 10₂ is 10_2, though H₂O is H2O."""
    return LOWERED.sub(_as_index, RAISED.sub(_as_power, text))


def _as_index(found: re.Match[str]) -> str:
    before, index, after = found.groups()
    return f"{before}{'_' if before else ''}{index}{' ' if after else ''}"


def _as_fraction(found: re.Match[str]) -> str:
    return " " + unicodedata.normalize("NFKC", found[0])


def _as_power(found: re.Match[str]) -> str:
    power = unicodedata.normalize("NFKC", found[0])
    is_whole = re.fullmatch(r"[+−]?\w+|\d?[+−]|\(.*\)", power)
    gap = " " if found.string[found.end() : found.end() + 1].isdecimal() else ""
    return f"^{power}{gap}" if is_whole else f"^({power})"


def rounded(number: float, places: int = 0) -> float:
    """As taught at school: a half goes away from zero. Floating-point error is dropped first."""
    return float(_rounded(number, places))


def _rounded(number: float, places: int) -> Decimal:
    if not math.isfinite(number):
        return Decimal(number)
    wide = Context(prec=400, rounding=ROUND_HALF_UP)
    has_spare_digits = abs(number) < 10.0 ** (10 - places)
    exact = Decimal(f"{number:.13g}" if has_spare_digits else repr(float(number)))
    return wide.plus(wide.quantize(exact, Decimal(1).scaleb(-places)))


def format_number(number: float, places: int = 4) -> str:
    """At most `places` decimals, with no trailing zeros and no negative zero."""
    text = f"{_rounded(number, places):f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def format_exactly(number: float) -> str:
    """The shortest text that reads back as the same number: 19.6, 1000, 6.67e-11."""
    exact = Decimal(repr(float(number) + 0.0)).normalize()
    return f"{exact:f}" if -7 < exact.adjusted() < 16 else f"{exact:e}".replace("e+", "e")


def format_measure(number: float, places: int) -> str:
    """Like `format_number`, but to three figures where it is too small or too large for that."""
    if number and not 10.0**-places <= abs(number) < 1e15:
        places = 2 - Decimal(number).adjusted()
    return format_exactly(rounded(number, places))


def _web_address(url: str) -> str:
    if re.match(r"[\w-]+(\.[\w-]+)*\.[a-z]{2,}(/|$)", url, re.I):
        url = f"https://{url}"
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or " " in url):
        raise ValueError("must be a web address that starts with https:// or http://")
    return url


def _decimal_comma(value: Any) -> Any:
    """Reads 2,5 as 2.5. Three digits after a comma may be thousands, so those are refused."""
    if isinstance(value, str) and re.fullmatch(r"\s*-?\d+,(\d{1,2}|\d{4,})\s*", value):
        return value.replace(",", ".")
    return value


def _fold_word(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


@dataclass(frozen=True)
class Words:
    """Marks a type as words for people to read, which a document's translations replace."""

    longest: int
    one_line: bool = False


class Untranslated:
    """Marks a field of words that are the same in every language, or that nobody is shown."""


Name = Annotated[str, Field(max_length=120), AfterValidator(clean_line), Words(120, one_line=True)]
Line = Annotated[str, Field(max_length=500), AfterValidator(clean_line), Words(500, one_line=True)]
Lines = Annotated[str, Field(max_length=2000), AfterValidator(clean_lines), Words(2000)]
Text = Annotated[str, Field(max_length=8000), AfterValidator(clean_text), Words(8000)]
Url = Annotated[
    str, Field(max_length=2000), AfterValidator(clean_line), AfterValidator(_web_address)
]
Key = Annotated[str, Field(pattern=r"^[^\W_][\w-]{0,59}$")]
Number = Annotated[float, Field(ge=-1e15, le=1e15), BeforeValidator(_decimal_comma)]
# A key or a bound, which may be as large as science needs.
Measure = Annotated[float, Field(ge=-LARGEST, le=LARGEST), BeforeValidator(_decimal_comma)]
AnyCase = BeforeValidator(_fold_word)


class Identified(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T", bound=Identified)


def find(items: Iterable[T], key: str | None) -> T | None:
    for item in items:
        if item.id == key:
            return item
    return None


class Image(Value):
    src: str = Field(description="A data: URI in a file; a stored picture's digest in a plan")
    alt: Line = ""


class Link(Value):
    label: Name = ""
    url: Url = ""
