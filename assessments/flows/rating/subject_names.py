"""Putting a subject's name into a document."""

import re
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.utils.translation import pgettext

from assessments import wording
from assessments.document.document import Document
from assessments.document.values import Value
from assessments.publishing import Published, load_in
from assessments.text.placeholders import replaced

PLACEHOLDER = re.compile(r"\{\s*subject\s*\}", re.IGNORECASE)
NOBODY = "…"


def about(document: Document, name: str) -> Document:
    """The document as it reads for one subject. It never asks raters who they are."""
    contact = document.settings.contact.but(name="off", email="off")
    # The cover says exactly who sees what, which for one's own rating is not “anonymous”.
    settings = document.settings.but(contact=contact, anonymous=False)
    named: Document = _named(document.but(settings=settings), name)
    return named


def published_about(published: Published, name: str) -> Published:
    """A copy of the version with the subject's name in its document."""
    return Published(published.id, published.number, about(published.document, name))


@lru_cache(maxsize=256)
def load_about(version_id: UUID, name: str, language: str = "") -> Published:
    return published_about(load_in(version_id, language), name)


@lru_cache(maxsize=128)
def stand_in(version_id: UUID, language: str = "") -> str:
    """The share link's subject's name: the title, or “the subject” if a text uses {subject}."""
    document = load_in(version_id, language).document
    if not PLACEHOLDER.search(document.model_dump_json()):
        return document.title[:120]
    with wording.speaking(document.language):
        return pgettext("stands for the name of the person or thing being rated", "the subject")


def with_name(text: str, name: str) -> str:
    named = replaced(text, lambda found: name, PLACEHOLDER)
    opens_it = PLACEHOLDER.match(text) and name.islower() and "@" not in name
    return named[0].upper() + named[1:] if opens_it else named


def _named(value: Any, name: str) -> Any:
    if isinstance(value, str):
        return with_name(value, name)
    if isinstance(value, tuple):
        return tuple(_named(part, name) for part in value)
    if isinstance(value, Value):
        fields = {field: _named(getattr(value, field), name) for field in type(value).model_fields}
        # Not validated again, since a long name may take a text past its limit.
        return value.model_construct(**fields)
    return value
