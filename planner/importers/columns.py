"""What each column of a sheet holds, by its heading or else by what is in it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from assessments.document.values import fold
from assessments.questions.quantities import read_quantity
from config.files.tables import Row
from planner.draft.parts import MAX_QUESTIONS
from planner.importers.cards import name_languages
from planner.importers.keys import TRUTHS, readings_of

HEADER_WITHIN = 30  # rows; a title and notes may come first
ROLES = {
    "": "Leave out",
    "question": "Question",
    "option": "An answer",
    "options": "List of answers",
    "key": "Which is right",
    "right": "Right answer",
    "wrong": "Wrong answer",
    "back": "Back of a card",
    "topic": "Topic or area",
    "type": "Type",
    "points": "Points",
    "unit": "Unit of the answer",
    "tolerance": "Tolerance",
    "explanation": "Explanation",
    "help": "Hint",
    "reverse": "Reverse-scored",
    "picture": "Picture name",
}
ANSWER = (
    r"(?:answer ?)?(?:option|choice|answer|alternative|opt|ans|response|opci[oó]n|respuesta"
    r"|réponse|choix|antwort|opção|resposta|alternativa|选项)"
)
NUMBER = r" ?(?:\d{1,2}|[a-j])"
HEADINGS = {
    "number": r"(?:question |item |q )?(?:no|nr|num|number|id|#)|n|s ?no|index",
    "question": r"(?:question|item|statement)s?(?: ?(?:text|stem|wording|title|prompt))?"
    r"|stem|prompt|q|text|wording|preguntas?|enunciado|fragen?|perguntas?|questão|题目|问题"
    r"|front|term|word|side 1",
    "back": r"back|definition|meaning|translation|side 2",
    "wrong": rf"(?:(?:wrong|incorrect|false) ?(?:{ANSWER})?s?|distractors?|{ANSWER} incorrecta"
    rf"|falsche antwort|mauvaise réponse)(?:{NUMBER})?",
    "options": r"(?:answer )?(?:options|choices)|opciones|scale",
    "key": rf"(?:correct|right|richtige|bonne) ?(?:{ANSWER}s?)?(?: (?:letter|number|index|key))?"
    rf"|(?:answer ?)?key|{ANSWER} (?:correcta|correcte|correta)|answers?|ans|solution|soluci[oó]n"
    r"|correcta|correta|respuesta|réponse|antwort|resposta|lösung|richtig|gabarito|答案|正确答案",
    "option": rf"{ANSWER}s?{NUMBER}|[a-j]|option|choice",
    "topic": r"topic|category|section|dimension|area|subscale|domain|factor|block|bloque|tema|thema"
    r"|thème|categoría|deck|chapter|units?",
    "type": r"(?:question |item )?type|tipo|typ",
    "points": r"points?|marks?|score|puntos|punkte|pontos",
    "tolerance": r"tolerance|margin(?: of error)?",
    "explanation": r"(?:answer )?explanation|(?:general )?feedback|rationale|explicación",
    "help": r"hint|help(?: text)?",
    "reverse": r"reversed?(?: (?:scored|coded|keyed|scoring))?",
    "picture": r"(?:image|picture|imagen|bild)(?: (?:link|url|file|name))?",
}


@dataclass(frozen=True)
class Layout:
    roles: tuple[str, ...]
    header: int | None = None  # its place among the rows
    guessed: bool = False
    labels: tuple[str, ...] = ()  # the letter or number that each heading ends in

    @cached_property
    def option_columns(self) -> list[int]:
        """In the order of their headings, since a key of B means the column headed B."""
        columns = [n for n, role in enumerate(self.roles) if role == "option"]
        labels = {n: nth(self.labels, n) for n in columns}
        distinct = len(set(labels.values()) - {""}) == len(columns)
        return sorted(columns, key=lambda n: labels[n].zfill(2)) if distinct else columns

    @cached_property
    def option_places(self) -> dict[int, int]:
        return {column: place for place, column in enumerate(self.option_columns)}


def nth(cells: Sequence[str], place: int) -> str:
    """Empty past the end, since rows may be shorter than their header."""
    return cells[place] if 0 <= place < len(cells) else ""


def _words(heading: str) -> str:
    """Templates add advice to a heading: “Answer 1 - max 75 characters”."""
    heading = re.sub(r"^(\w* ?)\((\w|\d\d)\)$", r"\1 \2", heading.strip()[:200])  # “Option (A)”
    words = re.split(r"\s[-–]\s|[(\n]", heading)[0]
    return " ".join(re.sub(r"[^\w#]|_", " ", fold(words)).split())


def _role(words: str) -> str:
    return next((role for role, names in HEADINGS.items() if re.fullmatch(names, words)), "")


def headed_layout(rows: list[Row]) -> Layout | None:
    most, place = 0, 0
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        roles = [_role(_words(cell)) for cell in row.cells[:100]]
        known = sum(map(bool, roles))
        lettered = roles.count("option") > 1 and "key" in roles
        if known > most and (lettered or ("question" in roles and (known > 1 or index == 0))):
            most, place = known, index
    if not most:
        return None
    headings, body = [_words(cell) for cell in rows[place].cells], rows[place + 1 :][:200]
    roles = list(map(_role, headings))
    # Of “Item” and “Item text”, or of the headings that are not known, it is the wordiest.
    wanted = "question" if "question" in roles else ""
    asking = [n for n, role in enumerate(roles) if role == wanted]
    chosen = max(asking, key=lambda n: sum(len(nth(r.cells, n)) for r in body), default=-1)
    renamed = {"number": "", "question": ""} | ({"key": "right"} if "wrong" in roles else {})
    roles = ["question" if n == chosen else renamed.get(role, role) for n, role in enumerate(roles)]
    labels = ("".join(re.findall(r"(?:\d{1,2}|[a-j])$", words)) for words in headings)
    for n, words in enumerate(headings):
        if words in ("unit", "units") and _are_units([nth(row.cells, n) for row in body]):
            roles[n] = "unit"  # and not a unit of the course
    if (column := _unheaded_key(headings, roles, body)) is not None:
        roles += [""] * (column + 1 - len(roles))
        roles[column] = "key"
    return Layout(tuple(roles), place, labels=tuple(labels))


def _are_units(cells: list[str]) -> bool:
    names = {cell.strip() for cell in cells} - {""}
    return bool(names) and all(not n[0].isdigit() and read_quantity(f"1 {n}", "en") for n in names)


def _unheaded_key(headings: list[str], roles: list[str], body: list[Row]) -> int | None:
    """A column with no heading, in which nearly every cell names one of its row's answers."""
    columns = [n for n, role in enumerate(roles) if role == "option"]
    if len(columns) < 2 or "key" in roles or "right" in roles:
        return None
    body = [row for row in body if any(row.cells[1:])]  # without any notes among the rows
    for column in (n for n in range(min(len(headings), 100) + 2) if not nth(headings, n)):
        fits = [
            {"letters", "words"} & set(readings_of(key, [nth(row.cells, n) for n in columns]))
            for row in body
            if (key := nth(row.cells, column).strip())
        ]
        if 2 * len(fits) > len(body) and sum(map(bool, fits)) >= 0.75 * len(fits):
            return column
    return None


def guessed_layout(rows: list[Row]) -> Layout:
    """A number, the question, its answers and its key, in that order; or a card's two sides."""
    filled = [[n for n, cell in enumerate(row.cells) if cell.strip()] for row in rows]
    body = [row for row, own in zip(rows, filled, strict=True) if len(own) > 1] or rows
    counts = Counter(n for own in filled if len(own) > 1 for n in own) or Counter(filled[0][:1])
    used = sorted(counts)
    cells = [dict(enumerate(cell.strip() for cell in row.cells)) for row in body[:MAX_QUESTIONS]]

    def mostly(fits: list[bool]) -> bool:
        return sum(fits) >= max(0.75 * (len(fits) - 1), 1)

    if len(used) > 2 and mostly([bool(re.fullmatch(r"\d+\.?", c.get(used[0], ""))) for c in cells]):
        used = used[1:]
    first, *rest = used
    roles = {first: "question"} | dict.fromkeys(rest, "option")
    header = None
    asks = mostly([row.get(first, "").endswith(("?", ":")) for row in cells])
    if len(rest) == 2 and not asks:  # cards, with tags or an example
        roles = {first: "question", rest[0]: "back"}
    elif len(rest) == 1:
        truths = mostly([fold(row.get(rest[0], "")) in TRUTHS for row in cells])
        roles[rest[0]] = "key" if truths else "back"
        if name_languages(cells[0].get(n, "") for n in used):
            header = rows.index(body[0])
    for key in rest[-1:] + rest[:1] if len(rest) > 2 else ():
        options = [
            [text for n, text in row.items() if n > first and n != key and text] for row in cells
        ]
        fits = [bool(readings_of(c.get(key, ""), o)) for c, o in zip(cells, options, strict=True)]
        if mostly(fits):
            roles[key] = "key"
            if len(fits) > 2 and not fits[0] and all(fits[1:]):
                header = rows.index(body[0])
            break
    return Layout(tuple(roles.get(n, "") for n in range(max(used) + 1)), header, guessed=True)
