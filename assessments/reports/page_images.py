"""A PDF's pages as pictures, since phones and tablets cannot show one inside a page."""

from base64 import b64encode
from contextlib import closing
from io import BytesIO
from itertools import islice

from assessments.reports.typst_calls import TYPST

SCALE = 1.5  # pixels to a point
MINIATURE_SCALE = 0.6
MINIATURE_GAP = 16  # pixels


def pages_of(pdf: bytes, most: int) -> tuple[list[str], int]:
    """The first pages as data URLs, and how many there are in all."""
    return TYPST.call(_pages, pdf, most)  # pdfium is large too, and not thread-safe


def miniature_of(pdf: bytes) -> bytes:
    """The first two pages, small and side by side, as a WebP picture."""
    return TYPST.call(_miniature, pdf)


def _pages(pdf: bytes, most: int) -> tuple[list[str], int]:
    import pypdfium2

    urls = []
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        for page in islice(document, most):
            file = BytesIO()
            with closing(page.render(scale=SCALE)) as bitmap:
                bitmap.to_pil().save(file, "JPEG", quality=85)
            urls.append(f"data:image/jpeg;base64,{b64encode(file.getvalue()).decode()}")
        return urls, len(document)


def _miniature(pdf: bytes) -> bytes:
    import pypdfium2
    from PIL import Image

    pages = []
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        for page in islice(document, 2):
            with closing(page.render(scale=MINIATURE_SCALE)) as bitmap:
                pages.append(bitmap.to_pil().convert("RGBA"))
    step = pages[0].width + MINIATURE_GAP
    spread = Image.new("RGBA", (step * len(pages) - MINIATURE_GAP, pages[0].height))
    for place, picture in enumerate(pages):
        spread.paste(picture, (place * step, 0))
    file = BytesIO()
    spread.save(file, "WEBP", quality=80)
    return file.getvalue()
