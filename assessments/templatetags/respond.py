from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString, mark_safe

from assessments.document import prose as formatting
from assessments.document.theme import Theme
from assessments.document.values import format_number
from assessments.reports.report import local_number

register = template.Library()


@register.filter
def prose(text: str) -> SafeString:
    return mark_safe(formatting.to_html(text))  # it escapes all but its own few tags


@register.filter
def plain(text: str) -> str:
    return formatting.to_plain(text)


@register.filter
def number(value: float | None, places: int = 2) -> str:
    return "" if value is None else local_number(value, places)


@register.filter
def percent(share: float) -> str:
    """For SVG, which takes a decimal point in every language."""
    return f"{format_number(100 * share, 2)}%"


@register.filter
def minus(first: float, second: float) -> float:
    return first - second


@register.filter
def coordinates(numbers: Iterable[float | Iterable[float]]) -> str:
    flat = (n for item in numbers for n in (item if isinstance(item, Iterable) else [item]))
    return " ".join(format_number(n, 1) for n in flat)


@register.filter
def variables(theme: Theme) -> SafeString:
    """The theme as CSS variables. Each is a number, a hex colour or a word from a fixed list."""
    values = {name.replace("_", "-"): value for name, value in theme.screen} | {
        "heading-font": f"var(--{theme.heading})",
        "body-font": f"var(--{theme.body})",
        "weight": theme.weight,
        "radius": f"{theme.radius}px",
        "border": f"{theme.border}px",
    }
    scheme = "dark" if theme.dark else "light"
    return mark_safe("".join(f"--{k}:{v};" for k, v in values.items()) + f"color-scheme:{scheme}")
