"""Flashcards as Anki and Quizlet export them: a front and a back to a row."""

import re
from collections import Counter
from collections.abc import Iterable

from assessments.document.languages import NAMES
from config.files.tables import BadTable, Row, filled_width, read_rows
from planner.draft.parts import MAX_QUESTIONS
from planner.importers.batch import Batch, Pasted
from planner.importers.limits import TABLE
from planner.importers.markup import LOST_MEDIA, TAG, plain, words_only

SETTING = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|\w+ column|if matches):(.*)", re.I
)
NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
SEPARATORS = ("\t", " - ", " – ", " — ", " = ", ";", "|", ": ", ",")
DELETION = re.compile(r"\{\{c(\d+)::([^{}]*?)(?:::([^{}]*))?\}\}")
LANGUAGES = {name.casefold(): code for code, name in NAMES.items()} | {
    "español": "es", "inglés": "en", "français": "fr", "anglais": "en", "deutsch": "de",
    "englisch": "en", "italiano": "it", "inglese": "en", "português": "pt", "inglês": "en",
}  # fmt: skip
SOUND = re.compile(r"\[sound:[^\[\]]*\]")


def is_anki(text: str) -> bool:
    return bool(SETTING.match(text.lstrip()))


def is_cards(text: str) -> bool:
    """Nearly every line has the same separator, and is too short to be a paragraph."""
    text = _one_to_a_line(text)
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    mark = _separator(lines)
    if mark == "\t":
        return 2 * sum("\t" in line.strip() for line in lines) > len(lines)
    pairs = sum(_is_pair(line, mark) for line in lines)
    return len(lines) > 1 and pairs >= 0.75 * len(lines)


def _is_pair(line: str, mark: str) -> bool:
    front, _, back = line.partition(mark)
    sentence = mark == "," and back.startswith(" ") and line.rstrip().endswith((".", "?"))
    return 0 < len(front) < 150 and 0 < len(back) < 500 and not sentence


def _separator(lines: list[str]) -> str:
    """The first in order of likelihood that most lines have, unless another is on far more."""
    counts = {mark: sum(mark in line for line in lines) for mark in SEPARATORS}
    return next(mark for mark, count in counts.items() if count >= 0.7 * max(counts.values()))


def _one_to_a_line(text: str) -> str:
    """Quizlet can put semicolons between its cards instead."""
    cards = text.strip().rstrip(";").split(";")
    joined = "\n" not in text.strip() and all("\t" in card or "," in card for card in cards)
    return "\n".join(cards) if joined else text


def read_cards(text: str) -> Batch:
    batch, lines = Batch(), _one_to_a_line(text).split("\n")
    settings: dict[str, str] = {}
    for index, line in enumerate(lines):
        if setting := SETTING.match(line):
            settings[setting[1].lower()] = setting[2].rstrip() or setting[2][:1]
        elif line.strip() and not (line.startswith("#") and "\t" not in line):
            break
        lines[index] = ""
    named = settings.get("separator", "")
    written = [line for line in lines if line.strip()]
    mark = NAMED.get(named.strip().lower(), named[:1]) or _separator(written)
    if all(re.match(rf"{n}[.)]\s", line) for n, line in enumerate(written, 1)):
        lines = [re.sub(r"^\d+[.)]\s+", "", line) for line in lines]
    rows = _rows(lines, mark, batch, quoted=bool(settings))
    # Counted from 1, these columns hold Anki's own facts about a note.
    facts = {
        int(place) - 1: name.split()[0]
        for name, place in settings.items()
        if name.endswith(" column") and re.fullmatch(r"\s*[0-9]{1,3}", place)
    }
    fields = [[cell for n, cell in enumerate(row.cells) if n not in facts] for row in rows]
    widths = Counter(map(filled_width, fields))
    usual = max(widths.most_common(1)[0][0], 2) if widths else 2
    seen: dict[tuple[str, ...], int] = {}
    for row, cells in zip(rows, fields, strict=True):
        if len(batch.questions) > MAX_QUESTIONS:  # too many for any plan, so it will be refused
            break
        deck = next((c for n, c in enumerate(row.cells) if facts.get(n) == "deck"), "")
        shown, sides = " | ".join(row.cells), tuple(cell.strip() for cell in cells[:2])
        if row is rows[0] and filled_width(cells) == 1 and not settings and len(shown) < 120:
            batch.heading = [cells[0].strip()]
        elif not batch.questions and name_languages(sides):
            batch.heading = batch.heading or ["–".join(side.capitalize() for side in sides)]
        elif len(cells) < 2 and not DELETION.search(shown):
            batch.leave_out(row.line, "This has no separator between a front and a back.", shown)
        elif filled_width(cells) > usual and not settings:
            batch.leave_out(row.line, "This has more parts than a front and a back.", shown)
        elif not "".join(sides[:1]):
            batch.leave_out(row.line, "This card has no front.", shown)
        elif seen.setdefault(sides, row.line) != row.line:
            batch.leave_out(row.line, f"This repeats the card on line {seen[sides]}.", shown)
        else:
            markup = settings.get("html", str(bool(TAG.search(shown)))).strip().lower() == "true"
            batch.questions += _cards(row.line, cells, deck.rpartition("::")[2], markup)
    return batch


def name_languages(sides: Iterable[str]) -> bool:
    """Whether a row is the headings “Spanish” and “English”. “español, Spanish” is a card."""
    languages = {LANGUAGES.get(side.casefold()) for side in sides}
    return None not in languages and len(languages) == 2


def _rows(lines: list[str], mark: str, batch: Batch, *, quoted: bool) -> list[Row]:
    """Anki and spreadsheets quote a side when they must. Quizlet never does."""
    text = "\n".join(lines)
    needed = rf'(?m)(?:^|{re.escape(mark)})"[^"]*(?:""|[,;\t\n])[^\n]*"'
    all_quoted = all(line.startswith('"') for line in lines if line.strip())
    can_quote = len(mark) == 1 and mark not in '"\r'
    if can_quote and (quoted or all_quoted or re.search(needed, text)):
        faults: list[BadTable] = []
        rows = list(read_rows(text, mark, faults, TABLE))
        for fault in faults:
            batch.leave_out(fault.line, str(fault), lines[fault.line - 1])
    else:
        most = -1 if mark == "\t" else 1
        rows = [Row(n, line.split(mark, most)) for n, line in enumerate(lines, 1)]
    return [row for row in rows if "".join(row.cells).strip(f" {mark}")]


def _cards(line: int, cells: list[str], topic: str, markup: bool) -> list[Pasted]:
    """A note with cloze deletions makes a card for each, as in Anki."""
    front, back, *more = (cell.strip() for cell in [*cells, ""])
    hidden = DELETION.findall(front)
    cards = []
    for number in dict.fromkeys(number for number, _, _ in hidden) or [""]:
        card = Pasted("", line=line, type="card", topic=topic)
        words = "; ".join(words for own, words, _ in hidden if own == number)
        sides = [_gapped(front, number), "\n".join(filter(None, [words, back]))]
        if SOUND.search(front + back):
            card.note(LOST_MEDIA)
        card.text, card.answer = (SOUND.sub("", side).strip() for side in sides)
        if markup:
            card.text = plain(card.text.replace("\n", "<br>"), card)
            card.answer = words_only(card.answer.replace("\n", "<br>"), card, "its back")
        if any(more):
            card.note("Only its first two fields are kept.")
        if not card.answer:
            card.note("It has nothing on its back.")
        cards.append(card)
    return cards


def _gapped(front: str, number: str) -> str:
    return DELETION.sub(lambda m: f"[{m[3] or '…'}]" if m[1] == number else m[2], front)
