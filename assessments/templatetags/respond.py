from collections.abc import Iterable

from django import template
from django.template.defaultfilters import linebreaksbr
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language_bidi

from assessments.document.document import Document
from assessments.document.languages import own_name
from assessments.document.question import Question
from assessments.document.theme import Theme
from assessments.document.values import format_number
from assessments.questions import type_of
from assessments.reports.report import local_number
from assessments.text import Node, parse, to_html, to_plain
from assessments.text.direction import has_right_to_left
from assessments.text.html import write_wording

register = template.Library()


@register.filter
def prose(text: str) -> SafeString:
    return mark_safe(to_html(text))


@register.filter
def reply(text: str) -> SafeString:
    return mark_safe(to_html(text, "reply"))


@register.filter
def formatted(text: str) -> SafeString:
    """The wording of a question, an answer or a card."""
    root = parse(str(text), "wording")
    return _directed(root, root.elements)


@register.filter
def opening(text: str) -> SafeString:
    """What a question's heading holds: its wording, as far as any listing, table or display."""
    root = parse(text, "wording")
    return _directed(root, root.elements[: _opening_length(root)])


@register.filter
def after_opening(text: str) -> SafeString:
    root = parse(text, "wording")
    return _directed(root, root.elements[_opening_length(root) :])


@register.filter
def answer_to(text: str, question: Question) -> SafeString:
    """Options are the author's wording. What a respondent types is shown exactly as typed."""
    return formatted(text) if question.options else linebreaksbr(text)


def _opening_length(root: Node) -> int:
    others = (place for place, block in enumerate(root.elements) if block.name != "p")
    return next(others, 0) or len(root.elements)


def _directed(root: Node, blocks: list[Node]) -> SafeString:
    markup = write_wording(blocks)
    if markup and (get_language_bidi() or has_right_to_left(root.characters)):
        markup = f'<bdi dir="{root.attributes["dir"]}">{markup}</bdi>'
    return mark_safe(markup)


@register.filter
def plain(text: str) -> str:
    return to_plain(text)


@register.filter
def one_line(text: str) -> str:
    """A wording with no markup, for a menu or to be cut short."""
    return " ".join(to_plain(str(text), "wording").split())


@register.filter
def language_itself(code: str) -> str:
    return own_name(code)


@register.filter
def language_query(document: Document) -> str:
    """Carries the reader's language to a link that has no attempt to remember it."""
    return f"?lang={document.language}" if len(document.languages) > 1 else ""


@register.filter
def number(value: float | None, places: int = 2) -> str:
    return "" if value is None else local_number(value, places)


@register.filter
def percent(share: float) -> str:
    """For SVG, which takes a decimal point in every language."""
    return f"{format_number(100 * share, 2)}%"


@register.filter
def hundredths(share: float) -> str:
    return format_number(100 * share, 2)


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


@register.filter
def asks_for_words(document: Document) -> bool:
    return any(type_of(question).is_text for question in document.questions)
