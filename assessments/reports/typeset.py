"""Any PDF in a document's look. Text goes to Typst as JSON data, never as markup."""

import io
import json
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.functional import Promise

from assessments import pictures
from assessments.document.document import Document
from assessments.document.values import UNSTORABLE, Image, Value, clean_line
from assessments.reports import fonts
from assessments.reports.typst_calls import TYPST, compile_pdf, compile_png
from assessments.text import to_typst


def typeset(template_name: str, document: Document, data: dict[str, Any], title: str = "") -> bytes:
    """Draws `templates/pdf/TEMPLATE_NAME`, which gets `data` by importing `base.typ`.

    `data` may hold dataclasses, values, and stored pictures as `Image`.
    """
    return TYPST.call(compile_pdf, _files(template_name, document, data, title), fonts.source())


def draw_png(template_name: str, document: Document, data: dict[str, Any]) -> bytes:
    """A one-page template as a picture, at two pixels to the point."""
    return TYPST.call(compile_png, _files(template_name, document, data, ""), fonts.source())


def _files(template_name: str, document: Document, data: dict[str, Any], title: str) -> Any:
    """The files to compile. The data is one, since changing `sys_inputs` empties Typst's caches."""
    given = {"look": _look(document, title or document.title), "data": data}
    text = UNSTORABLE.sub("", json.dumps(given, default=_plain, ensure_ascii=False))
    files = _templates(settings.ASSET_DIR / "templates" / "pdf")
    return files | {"main.typ": files[template_name], "given.json": text.encode()}


@cache
def _templates(folder: Path) -> dict[str, bytes]:
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.typ")}


def prose(text: str) -> list[dict[str, Any]]:
    """A passage as `prose` in text.typ takes it."""
    return to_typst(text)


def formatted(text: str) -> list[dict[str, Any]]:
    """A question's or an answer's text as `wording` in text.typ takes it."""
    return to_typst(text, "wording")


def drawable(name: str) -> str:
    """A name without the characters that would print as empty boxes."""
    line = clean_line(name)
    return " ".join(line.translate(dict.fromkeys(map(ord, fonts.undrawable(line)))).split())


def _look(document: Document, title: str) -> dict[str, Any]:
    theme, script = document.theme, fonts.script_of(document.language)
    language, *rest = document.language.split("-")
    regions = [part for part in rest if len(part) == 2 and part.isalpha()]
    return {
        "title": title,
        "theme": theme,
        "heading": fonts.families_for(theme.heading, document.language),
        "body": fonts.families_for(theme.body, document.language),
        "language": language,
        "region": regions[0] if regions else "tw" if script == "zh-hant" else None,
        "direction": document.direction,
    }


def _plain(value: object) -> Any:
    if isinstance(value, Image):
        return _picture(value)
    if isinstance(value, Value):
        return dict(value)
    if isinstance(value, Promise):
        return str(value)
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    raise TypeError(f"A PDF's data cannot hold a {type(value).__name__}.")


def _picture(image: Image) -> dict[str, Any] | None:
    """Wraps a stored picture in an SVG, since the data given to Typst must be text."""
    from PIL import Image as Bitmap

    stored = pictures.find_picture(image.src)
    if stored is None:
        return None
    data = bytes(stored.data)
    with Bitmap.open(io.BytesIO(data)) as bitmap:
        width, height = bitmap.size
    size, uri = f'width="{width}" height="{height}"', pictures.data_uri(data, stored.media_type)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{uri}"/></svg>'
    return {"svg": svg, "alt": image.alt, "ratio": width / height}
