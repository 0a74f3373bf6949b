"""Measuring the pages of a PDF."""

import pypdfium2


def filled_shares(pdf):
    """How far down each page its last ink is, from 0 to 1 of the room between the margins."""
    shares = []
    for page in pypdfium2.PdfDocument(pdf):
        bitmap = page.render(scale=0.5).to_pil().convert("L")
        top, bottom = (round(bitmap.height * mm / 297) for mm in (22, 273))
        ink = bitmap.crop((0, top, bitmap.width, bottom)).point(lambda grey: grey < 250)
        shares.append(ink.getbbox()[3] / ink.height)
    return shares
