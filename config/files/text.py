"""Reads a text file however it was saved."""

import re
from typing import TYPE_CHECKING

from config.children import ChildPool

if TYPE_CHECKING:
    from chardet import DetectionDict

MAX_BYTES = 50 * 1024 * 1024

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
NOT_TEXT = {
    b"PK\x03\x04": "a Word or Excel file, or a zip archive",
    OLD_OFFICE: "an old Word or Excel file, or one with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text (RTF) file",
    b"\x1f\x8b": "a compressed file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}

# Unicode, and what Windows and Mac programs save. Each further one makes wrong guesses likelier.
ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874",
    "cp932", "cp949", "gb18030", "big5hkscs", "koi8-r", "mac-roman",
)  # fmt: skip
WESTERN = "Windows-1252"
CLEAR_LEAD = 0.05  # in chardet's confidence
DETECTING = ChildPool(2)  # its models take 35 MB


class UnreadableFile(ValueError):
    """The message names the cause."""


def decode(data: bytes) -> str:
    """Text with plain line ends and no byte-order mark."""
    if len(data) > MAX_BYTES:
        raise UnreadableFile(f"This file is larger than {MAX_BYTES // 2**20} MB.")
    for start, what in NOT_TEXT.items():
        if data.startswith(start):
            raise UnreadableFile(f"This is {what}. Save it as plain text (UTF-8) and try again.")
    _refuse_damaged_utf8(data)
    try:
        text = data.decode(_encoding_of(data))
    except UnicodeDecodeError as error:
        raise UnreadableFile(f"This file is damaged or cut short at byte {error.start}.") from None
    text = text.lstrip("\ufeff").rstrip("\x1a\x00")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def unfenced(text: str) -> str:
    """Removes a ``` fence around the whole text, keeping the line numbers."""
    fenced = re.fullmatch(r"(\s*+)```\w*(\n.*\n)```\s*", text, re.S)
    return fenced[1] + fenced[2] if fenced else text


def _encoding_of(data: bytes) -> str:
    """chardet's best guess. One that barely beats the commonest old encoding is refused."""
    best, *others = DETECTING.call(_guesses, data)
    if best["encoding"] is None:
        raise UnreadableFile("This is not a text file. Save it as plain text (UTF-8).")
    close = {g["encoding"] for g in others if g["confidence"] > best["confidence"] - CLEAR_LEAD}
    if WESTERN in close and data.decode(WESTERN) != data.decode(best["encoding"]):
        raise UnreadableFile(
            f"This file's encoding is unclear: it may be {WESTERN} or {best['encoding']}. "
            "Save it as UTF-8 and try again."
        )
    return best["encoding"]


def _guesses(data: bytes) -> "list[DetectionDict]":
    from chardet import detect_all

    return detect_all(data, ignore_threshold=True, max_bytes=MAX_BYTES, include_encodings=ENCODINGS)


def _refuse_damaged_utf8(data: bytes) -> None:
    """One stray byte would otherwise have all of the file's accents read in another encoding."""
    text = data.decode("utf-8", "replace")
    stray = text.count("\ufffd") - data.count("\ufffd".encode())
    if 0 < 4 * stray < len(text) - len(text.encode("ascii", "ignore")):
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise UnreadableFile(
            f"Line {line} has a character that is not UTF-8, as the rest is. Retype it."
        )
