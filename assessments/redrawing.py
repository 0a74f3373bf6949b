"""Unpacking a picture and drawing it again. It takes much memory, so call it through `DRAWING`."""

import io
from functools import lru_cache
from typing import TYPE_CHECKING

from config.children import ChildPool

if TYPE_CHECKING:
    from PIL.Image import Image as Drawn

MAX_PIXELS = 50_000_000
MAX_SIDE = 65_535
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
DRAWING = ChildPool(2)


@lru_cache(maxsize=200)  # an import's pictures are read again at each step of its review
def redraw(data: bytes, side: int, *, lossy: bool = False) -> tuple[str, bytes] | str:
    """The media type and bytes, or else what is wrong with it."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as source:
            if fault := _size_fault(source):
                return fault
            source.draft(None, (side, side))  # a large JPEG is then never unpacked whole
            photo = source.format in ("JPEG", "MPO")
            picture = _reduced(source, side, "RGBA" if source.has_transparency_data else "RGB")
            source.close()  # frees its pixels
            ImageOps.exif_transpose(picture, in_place=True)
    except (OSError, SyntaxError, Image.DecompressionBombError):
        return "This is not a PNG, JPEG, WebP or GIF picture, or it is damaged."
    picture.thumbnail((side, side))
    picture = picture.convert("RGB" if photo else "RGBA")
    picture.info.clear()
    output = io.BytesIO()
    form = "jpeg" if photo else "webp" if lossy else "png"
    picture.save(output, form, quality=60 if lossy else 85)
    return f"image/{form}", output.getvalue()


def _size_fault(source: "Drawn") -> str:
    if source.width * source.height > MAX_PIXELS:
        return f"This picture has more than {MAX_PIXELS // 10**6} million pixels. Make it smaller."
    if max(source.size) > MAX_SIDE:
        return f"This picture is more than {MAX_SIDE:,} pixels long. Make it smaller."
    return ""


def _reduced(source: "Drawn", side: int, mode: str) -> "Drawn":
    """In this mode, and under three times `side`. It goes by strips, to make no large copy."""
    from PIL import Image

    factor = 2 * max(source.size) // (3 * side)
    if factor < 2:
        return source.convert(mode)
    reduced = Image.new(mode, (-(-source.width // factor), -(-source.height // factor)))
    for top in range(0, source.height, 32 * factor):
        strip = source.crop((0, top, source.width, min(top + 32 * factor, source.height)))
        reduced.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    reduced.info = dict(source.info)
    return reduced
