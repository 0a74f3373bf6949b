"""Matching questions as people type them: a pair to a line, or two lists and a key."""

import re

from planner.importers import labels
from planner.importers.batch import Pasted
from planner.importers.moodle import take_pairs
from planner.importers.verbatim import masked

ASKS = re.compile(
    r"(?:^|[.:)\]]\s+)(?:match(?:ing)?|pair (?:up|the|each)|draw (?:a |one )?lines?"
    r"|relaciona|empareja|associez|reliez|ordne|associe)\b",
    re.I,
)
SURE = (r"\s*(?:-+>|=>|→|↔|⟶)\s*", r"\s+=\s+", r"\s*=\s*")
LIKELY = (r"\s+[-–—]+\s+", r":\s+", r"\s*\t\s*|\s+\|\s+|\s{3,}")
LABEL = re.compile(
    r"(?:_+\s*)?\(?(?:(?P<number>\d\d?)|(?P<roman>[ivx]{2,4})|(?P<letter>[A-Za-z]))[.)]\s+"
)
SECOND_COLUMN = re.compile(rf"(?:\t|\s\s|\s\|\s)\s*+(?={LABEL.pattern})|(?<=_)\s(?=[A-Za-z][.)]\s)")
COLUMN_TITLES = re.compile(r"(?:\W*(?:column|list) (?:[AB12]|II?)\b\W*)+|[-|: ]+", re.I)
LINK = re.compile(r"\b(\d\d?|[a-z]{1,4})\)?\s*(?:[-–—=:.→>]+\s*|(?<=\d)|(?=\d))\(?(\d\d?|[a-z]+)\b")
LONGEST_PAIR = 500  # characters
AS_THEY_STAND = "Its pairs are taken as they stand. Check that each line is a right match."
UNKEYED = "It does not say clearly what matches what. Choose the matches afterwards."

Items = dict[str, str]  # by label


def take_matching(question: Pasted, lines: list[str], key: str) -> bool:
    """Makes it a matching question, if the lines under its wording are pairs or two lists."""
    if any(len(line) > LONGEST_PAIR for line in lines):
        return False
    lines = [line for line in lines if not COLUMN_TITLES.fullmatch(line)]
    if lists := _two_lists(lines):
        left, right = lists
        links = _links(key, left, right)
        question.type, question.options = "matching", list(dict.fromkeys(right.values()))
        question.pairs = [(text, right.get(links.get(n, ""), "")) for n, text in left.items()]
        if not links:
            question.note(UNKEYED)
        return True
    texts = [_unlabelled(line) for line in lines]
    for separator in (*SURE, *LIKELY) if len(texts) > 1 and not key else ():
        gaps = [list(re.finditer(separator, masked(text))) for text in texts]
        if all(len(own) == 1 and own[0].start() for own in gaps):
            sides = zip(texts, gaps, strict=True)
            pairs = [(text[: gap.start()], text[gap.end() :]) for text, [gap] in sides]
            if not all(right.strip("_. ") for _, right in pairs):
                return False
            take_pairs(question, pairs)
            if separator in LIKELY:
                question.note(AS_THEY_STAND)
            return True
    return False


def _unlabelled(line: str) -> str:
    label = LABEL.match(line) or labels.BULLETED.match(line)
    return line[label.end() if label else 0 :].strip("| ")


def _two_lists(lines: list[str]) -> tuple[Items, Items] | None:
    """Lists with different sorts of label, side by side or one under the other."""
    lists: dict[str, Items] = {}
    for line in lines:
        if len(line) > 4 * LONGEST_PAIR:
            return None
        gap = SECOND_COLUMN.search(line, 4)
        for cell in (line[: gap.start()], line[gap.end() :]) if gap else (line,):
            label = LABEL.match(cell)
            if label is None:
                return None
            name = label[label.lastgroup or 0]
            sort = "capital" if name.isupper() else label.lastgroup or ""
            if name in ("i", "v") and chr(ord(name) - 1) not in lists.get("letter", {}):
                sort = "roman"
            if name.lower() in lists.setdefault(sort, {}):
                return None
            lists[sort][name.lower()] = cell[label.end() :].strip("_ \t")
    if len(lists) != 2 or any(len(items) < 2 for items in lists.values()):
        return None
    left, right = lists.values()
    return (
        (right, left) if len(left) > len(right) and "number" in list(lists)[1:] else (left, right)
    )


def _links(key: str, left: Items, right: Items) -> dict[str, str]:
    """From “1-b, 2-a”, “b1 a2” or “b, a”. Empty unless every item on the left has one match."""
    found = LINK.findall(key.lower())
    in_order = list(zip(left, re.findall(r"\w+", key.lower()), strict=False))
    readings = [found, [(b, a) for a, b in found]]
    readings += [in_order] if len(re.findall(r"\w+", key)) == len(left) else []
    for pairs in readings:
        if sorted(a for a, _ in pairs) == sorted(left) and all(b in right for _, b in pairs):
            return dict(pairs)
    return {}


def gather_matches(questions: list[Pasted]) -> list[Pasted]:
    """ExamView lists the answers once, then numbers each item and gives its letter."""
    kept: list[Pasted] = []
    for question in questions:
        above = kept[-1] if kept else question
        place = ord(question.answer.lower()[:1] or " ") - ord("a")
        lettered = len(question.answer) == 1 and 0 <= place < len(above.options)
        if not (lettered and ASKS.search(above.text) and not above.right):
            kept.append(question)
            continue
        points = (above.details["points"] if above.pairs else 0) + (question.points or 1)
        above.type, above.details["points"] = "matching", points
        above.pairs.append((question.text, above.options[place]))
        above.notes += question.notes
    return kept
