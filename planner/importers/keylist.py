"""A list of keys after the questions: “Answers: 1. B  2. C”."""

import re
from collections import defaultdict
from dataclasses import dataclass

from planner.importers import labels
from planner.importers.batch import Batch
from planner.importers.lines import Line
from planner.importers.typed import Typed

HEADING = re.compile(
    r"(?:[^:?]{0,60}\s[-–—]\s|teacher[’']?s? |quiz |test )?"
    r"(?:answer (?:key|sheet|section)|(?:correct )?answers|key|solutions|mark(?:ing)? scheme"
    r"|respuestas|soluciones|réponses|corrigé|lösungen|antworten|respostas|gabarito|答案)"
    r"(?: ?\([^()]*\)| (?:for|to) [^:?]{1,60})?\s*(?:[:：\-–—]\s*|$)",
    re.I,
)
ENTRY = re.compile(
    r"(?:^|(?<=[\s,;|]))(?:q\.? ?)?(\d{1,4})(?:\s*[.):=\-–—](?!\d)|\s|(?=[a-h]\b))\s*", re.I
)
WIDEST_GAP = 200  # characters between two numbers that have only a letter between them
ONE_LETTER = re.compile(r"\(?[a-h]\)?\.?|true|false|t", re.I)


@dataclass(frozen=True)
class ListedKey:
    number: str
    key: str
    line: Line

    def wraps_onto(self, line: Line) -> bool:
        unfinished = " " in self.key and not labels.is_finished(self.key)
        lower = line.text[:1].islower() and not labels.LETTERED.match(line.text)
        return unfinished and lower and line.number == self.line.number + 1


def entries_in(line: Line, start: int = 0) -> list[ListedKey]:
    text = line.text[start:]
    if (dotted := labels.NUMBERED.match(text)) and dotted["dotted"]:
        return [ListedKey(dotted["dotted"], text[dotted.end() :], line)]
    text = re.sub(r"(?i)^question ", "", text)
    found: list[re.Match[str]] = []
    for match in ENTRY.finditer(text):
        if not found:
            found = [match] if match.start() == 0 else []
            continue
        # A later number starts an entry if it is the next, or if a lone letter comes before it.
        alike = re.sub(r"\d|\s", "", match[0]) == re.sub(r"\d|\s", "", found[0][0])
        is_next = int(match[1]) == int(found[-1][1]) + 1
        if not (alike and (is_next or match.start() - found[-1].end() < WIDEST_GAP)):
            continue
        between = text[found[-1].end() : match.start()].strip(" \t,;|")
        if between and (is_next or ONE_LETTER.fullmatch(between)) and match.end() < len(text):
            found.append(match)
    ends = [*(match.start() for match in found[1:]), len(text)]
    return [
        ListedKey(match[1].lstrip("0"), text[match.end() : end].strip(" \t,;|"), line)
        for match, end in zip(found, ends, strict=False)
    ]


def are_bare_keys(entries: list[ListedKey]) -> bool:
    return bool(entries) and all(ONE_LETTER.fullmatch(entry.key) for entry in entries)


def entries_in_order(line: Line, start: int, questions: list[Typed]) -> list[ListedKey]:
    """“Answers: B, C, A”, where there is one for each question."""
    keys = re.split(r"[\s,;]+", line.text[start:].strip(" ."))
    if len(keys) != len(questions) or len(keys) < 3 or not all(map(ONE_LETTER.fullmatch, keys)):
        return []
    return [ListedKey(q.number, key, line) for q, key in zip(questions, keys, strict=True)]


def hand_out(entries: list[ListedKey], questions: list[Typed], batch: Batch) -> None:
    """Where numbering starts again, a number's keys go to its questions in order."""
    keys, owners = defaultdict(list), defaultdict(list)
    for entry in entries:
        keys[entry.number].append(entry)
    for question in questions:
        owners[question.number].append(question)
    for number, given in keys.items():
        if len(given) == len(owners[number]):
            for entry, question in zip(given, owners[number], strict=True):
                question.listed_key = entry.key
            continue
        fault = "it is not clear which is" if owners[number] else "there is no"
        for entry in given:
            message = f"This key is not used: {fault} question {number}."
            batch.leave_out(entry.line.number, message, entry.line.text)
