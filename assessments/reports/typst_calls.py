"""Every use of Typst. They are called through `TYPST`, since its caches only grow."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from config.children import ChildPool

if TYPE_CHECKING:
    import typst

TYPST = ChildPool(5)  # one more than the authors have threads, which leaves one for respondents
SPECIMEN = b'#set document(title: "-")\n#for each in json(bytes(sys.inputs.data)) { par(each) }'


@dataclass(frozen=True)
class FontSource:
    folders: tuple[Path, ...]
    system: bool = True


@cache
def scan(source: FontSource) -> "typst.Fonts":
    import typst

    return typst.Fonts(include_system_fonts=source.system, font_paths=list(source.folders))


def families(source: FontSource) -> list[str]:
    return list(scan(source).families())


def compile_pdf(files: Any, source: FontSource) -> bytes:
    import typst

    try:
        return typst.compile(files, font_paths=scan(source), pdf_standards="ua-1")
    except typst.TypstError:
        # PDF/UA refuses a single missing glyph. The PDF is still tagged without that claim.
        return typst.compile(files, font_paths=scan(source))


def compile_png(files: Any, source: FontSource) -> bytes:
    import typst

    return typst.compile(files, font_paths=scan(source), format="png", ppi=144)


def complaints_about(characters: list[str], source: FontSource) -> str:
    """Typst reports a missing glyph only when it is asked for PDF/UA."""
    import typst

    inputs = {"data": json.dumps(characters)}
    try:
        typst.compile(SPECIMEN, font_paths=scan(source), sys_inputs=inputs, pdf_standards="ua-1")
    except typst.TypstError as error:
        return error.diagnostic
    return ""
