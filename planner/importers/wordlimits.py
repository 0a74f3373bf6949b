"""Refuses a Word file that is too large, before the slow work of reading it."""

import re

from config.files.archives import markup_in
from config.files.text import UnreadableFile
from planner.importers.limits import MAX_CHARACTERS, MAX_LINES, TOO_LONG
from planner.importers.wordlists import Node, W

MAX_TAGS = 2_000_000  # with their attributes, each of which takes as much memory
MAX_RUNS = 150_000
MAX_COLUMNS = 100  # Word itself allows 63
MAX_TABLE_DEPTH = 10
LONGEST_LINE = 50_000
VAST_TEXT = re.compile(rb"<w:t\b[^<]{10000000}")  # which the parser takes for damage
FRAGMENTED = (
    "This Word file has too many separately formatted pieces. "
    "Split it into smaller files, or paste its text instead."
)


def check_markup(data: bytes) -> None:
    tags = 0
    for _, markup in markup_in(data):
        tags += markup.count(b"<") + markup.count(b'="')
        if tags > MAX_TAGS:
            raise UnreadableFile(FRAGMENTED)
        if VAST_TEXT.search(markup):
            raise UnreadableFile(TOO_LONG)


def check_body(body: Node) -> None:
    lines = sum(1 for _ in body.iter(f"{W}p", f"{W}br", f"{W}cr"))
    if (
        lines > MAX_LINES
        or sum(len(text.text or "") for text in body.iter(f"{W}t")) > MAX_CHARACTERS
    ):
        raise UnreadableFile(TOO_LONG)
    if sum(1 for _ in body.iter(f"{W}r")) > MAX_RUNS:
        raise UnreadableFile(FRAGMENTED)
    for row in body.iter(f"{W}tr"):
        if len(row.findall(f"{W}tc")) > MAX_COLUMNS:
            raise UnreadableFile(f"A table in a Word file may have {MAX_COLUMNS} columns at most.")
        if sum(1 for _ in row.iterancestors(f"{W}tbl")) > MAX_TABLE_DEPTH:
            raise UnreadableFile(
                f"This has tables inside tables, more than {MAX_TABLE_DEPTH} deep."
            )


def check_line(text: str) -> None:
    if len(text) > LONGEST_LINE:
        raise UnreadableFile(
            f"A paragraph may have {LONGEST_LINE:,} characters at most. "
            f"Split the one that starts “{text[:40]}”."
        )
