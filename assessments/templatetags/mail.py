"""What an email's templates need, since it has no style sheet and no address of its own."""

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString

from assessments.document.dimension import Tone
from assessments.document.theme import Palette, Typeface
from assessments.document.values import Image
from assessments.reports.prose import Prose
from config.server.address import absolute

register = template.Library()


@register.filter
def picture_url(image: Image) -> str:
    return absolute(reverse("picture", args=[image.src]))


@register.filter
def passage(text: str) -> SafeString:
    return Prose(text).mail_html


@register.filter
def colour_in(tone: Tone, palette: Palette) -> str:
    return palette.accent_text if tone == "neutral" else str(getattr(palette, tone))


@register.filter
def font_family(typeface: Typeface) -> str:
    """The nearest that every mail program has."""
    if typeface in ("serif", "slab", "classical"):
        return "Georgia,serif"
    if typeface == "mono":
        return "Consolas,Menlo,monospace"
    return "-apple-system,Segoe UI,Roboto,Helvetica,Arial,sans-serif"
