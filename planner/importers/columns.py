"""What each column of a sheet holds, by its heading or else by what is in it."""

import re
from collections import Counter
from dataclasses import dataclass

from assessments.document.values import fold
from config.tables import Row
from planner.importers.keys import TRUTHS, readings_of

HEADER_WITHIN = 30  # rows; a title and notes may come first
ROLES = {
    "": "Leave out",
    "question": "Question",
    "option": "An answer to choose",
    "options": "All the answers to choose",
    "key": "Which answer is right",
    "right": "The right answer",
    "wrong": "A wrong answer",
    "back": "Back of a card",
    "topic": "Topic or area",
    "type": "Type of question",
    "points": "Points",
    "explanation": "Explanation",
    "help": "Hint",
    "reverse": "Reverse-scored",
    "picture": "Name of a picture",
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
    "option": rf"{ANSWER}{NUMBER}|[a-j]|option|choice",
    "topic": r"topic|category|section|dimension|area|subscale|domain|factor|block|bloque|tema|thema"
    r"|thème|categoría|deck|chapter|unit",
    "type": r"(?:question |item )?type|tipo|typ",
    "points": r"points?|marks?|score|puntos|punkte|pontos",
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


def role_of(heading: str) -> str:
    """Templates add advice to a heading: “Answer 1 - max 75 characters”."""
    words = re.split(r"\s[-–]\s|[(\n]", heading.strip()[:200])[0]
    words = " ".join(re.sub(r"[^\w#]|_", " ", fold(words)).split())
    return next((role for role, names in HEADINGS.items() if re.fullmatch(names, words)), "")


def headed_layout(rows: list[Row]) -> Layout | None:
    best: tuple[int, int, list[str]] = (0, 0, [])
    for place, row in enumerate(rows[:HEADER_WITHIN]):
        roles = [role_of(cell) for cell in row.cells[:100]]
        known = sum(map(bool, roles))
        if "question" in roles and known > best[0] and (known > 1 or place == 0):
            best = (known, place, roles)
    known, place, roles = best
    if not known:
        return None
    body = rows[place + 1 :]
    # Of “Item” and “Item text”, the question is the wordier.
    asking = [n for n, role in enumerate(roles) if role == "question"]
    chosen = max(asking, key=lambda n: sum(len("".join(row.cells[n : n + 1])) for row in body))
    roles = [
        "" if role == "number" or n in set(asking) - {chosen} else role
        for n, role in enumerate(roles)
    ]
    if "wrong" in roles:
        roles = ["right" if role == "key" else role for role in roles]
    return Layout(tuple(roles), place)


def guessed_layout(rows: list[Row]) -> Layout:
    """A number, the question, its answers and its key, in that order; or a card's two sides."""
    filled = [[n for n, cell in enumerate(row.cells) if cell.strip()] for row in rows]
    body = [row for row, own in zip(rows, filled, strict=True) if len(own) > 1] or rows
    counts = Counter(n for own in filled if len(own) > 1 for n in own) or Counter(filled[0][:1])
    used = sorted(counts)
    cells = [dict(enumerate(cell.strip() for cell in row.cells)) for row in body]

    def mostly(fits: list[bool]) -> bool:
        return sum(fits) >= max(0.75 * (len(fits) - 1), 1)

    if len(used) > 2 and mostly([bool(re.fullmatch(r"\d+\.?", c.get(used[0], ""))) for c in cells]):
        used = used[1:]
    first, *rest = used
    roles = {first: "question"} | dict.fromkeys(rest, "option")
    header = None
    if len(rest) == 1:
        truths = mostly([fold(row.get(rest[0], "")) in TRUTHS for row in cells])
        roles[rest[0]] = "key" if truths else "back"
    for key in rest[-1:] + rest[:1] if len(rest) > 2 else ():
        options = [[row[n] for n in rest if n != key and row.get(n)] for row in cells]
        fits = [bool(readings_of(c.get(key, ""), o)) for c, o in zip(cells, options, strict=True)]
        if mostly(fits):
            roles[key] = "key"
            header = (
                rows.index(body[0])
                if len(fits) > 2 and fits == [False, *[True] * (len(fits) - 1)]
                else None
            )
            break
    return Layout(tuple(roles.get(n, "") for n in range(max(used) + 1)), header, guessed=True)
