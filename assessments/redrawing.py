"""Unpacking a picture and drawing it again. It takes much memory, so call it through `DRAWING`."""

import io
from functools import lru_cache

from config.children import ChildPool

MAX_PIXELS = 50_000_000
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
DRAWING = ChildPool(2)


@lru_cache(maxsize=200)  # an import's pictures are read again at each step of its review
def redraw(data: bytes, side: int) -> tuple[str, bytes] | str:
    """The media type and bytes, or else what is wrong with it."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as source:
            if source.width * source.height > MAX_PIXELS:
                return "This picture has more than 50 million pixels. Make it smaller."
            source.draft(None, (side, side))  # a large JPEG is then never unpacked whole
            photo = source.format in ("JPEG", "MPO")
            picture = ImageOps.exif_transpose(source).convert("RGB" if photo else "RGBA")
    except (OSError, SyntaxError, Image.DecompressionBombError):
        return "This is not a PNG, JPEG, WebP or GIF picture, or it is damaged."
    picture.thumbnail((side, side))
    picture.info.clear()
    output = io.BytesIO()
    picture.save(output, "JPEG" if photo else "PNG", quality=85)
    return "image/jpeg" if photo else "image/png", output.getvalue()
