"""Moodle's GIFT format: `Which river? {=Nile ~Congo}`, with an empty line between questions."""

import re
from collections.abc import Iterator

from planner.importers import moodle
from planner.importers.batch import GAP, Batch, Pasted
from planner.importers.keys import set_truth
from planner.importers.markup import TAG, plain, words_only
from planner.importers.moodle import Answer, NotCarried
from planner.importers.numberkeys import between
from planner.importers.verbatim import masked

# While a question is split up, escaped characters wait as private-use ones.
ESCAPED = {char: chr(0xF0000 + n) for n, char in enumerate("\\:#={}~n")}
RESTORED = str.maketrans({held: char.replace("n", "\n") for char, held in ESCAPED.items()})
FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
TITLE = re.compile(r"::.*?::\s*", re.S)
TRUTH = re.compile(r"\s*(?:(T|TRUE)|F|FALSE)\s*(#.*)?", re.S | re.I)
WEIGHT = re.compile(r"\s*%(-?\d+(?:[.,]\d+)?)%")
SIGN = re.compile(r"\{\s*(?:[=~]|#\s*[-=#\d]|(?:T|F|TRUE|FALSE)\s*[#}])|[?.]\s*\{\}\s*$", re.I)
SLIP = re.compile(r"(?m)^[^\S\n]*+[~=][^\n~=]*(?:\S=| = )(?=[^\n~]*$)")  # as in “~x = 2”
MOST_ANSWERS = 200
CATEGORY = re.compile(r"\$CATEGORY:(.*)", re.I)


def is_gift(text: str) -> bool:
    text = masked(text)  # the {F} of a formula is no key
    if re.search(r"(?m)^[ \t]*(?:\$CATEGORY:|::[^\n]+::|\[(?:html|markdown|moodle)\])", text):
        return True
    blocks = [block for _, block in _blocks(text)]
    listed = re.search(r"(?mi)^[ \t]*\*?\(?[ab][.)] ", text)
    return sum(bool(SIGN.search(block)) for block in blocks) > len(blocks) / (2 if listed else 5)


def read_gift(text: str) -> Batch:
    batch, topic = Batch(), ""
    for line, block in _blocks(text):
        if category := CATEGORY.fullmatch(block):
            topic = moodle.topic_of(category[1])
            continue
        question = Pasted("", line=line, topic=topic)
        try:
            _Reader(question).read(re.sub(r"\\([\\:#={}~n])", lambda m: ESCAPED[m[1]], block))
        except NotCarried as fault:
            batch.leave_out(line, str(fault), question.text or block)
        else:
            batch.questions.append(question)
    return batch


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each question's line number and text. An empty line among its answers does not end it."""
    start, lines, depth, paused = 0, list[str](), 0, False
    for number, line in enumerate(text.split("\n"), 1):
        bare = line.strip()
        if bare.startswith("//") or not bare:
            paused = paused or not bare
            continue
        ended = paused and not (depth and bare[0] in "=~#}")
        fresh = bare.startswith("::") and not depth and lines[-1:] and "}" in lines[-1]
        if lines and (ended or fresh or CATEGORY.match(bare) or CATEGORY.match(lines[0])):
            yield start, "\n".join(lines)
            lines, depth = [], 0
        start, paused = start if lines else number, False
        lines.append(line.rstrip() if lines else bare)
        braces = re.sub(r"\\.", "", bare)
        depth = max(depth + braces.count("{") - braces.count("}"), 0)
    if lines:
        yield start, "\n".join(lines)


class _Reader:
    def __init__(self, question: Pasted) -> None:
        self.question, self.format = question, "moodle"

    def read(self, block: str) -> None:
        question, title = self.question, TITLE.match(block)
        before, opened, rest = block[title.end() if title else 0 :].partition("{")
        answers, closed, after = rest.partition("}")
        if given := FORMAT.match(before):
            self.format = given[1]
        if not re.search(r"\w", after) and (
            before.rstrip().endswith(("?", ".")) or not after.strip()
        ):
            after = ""  # a full stop after the answers leaves no gap in the wording
        stem = f"{before}{GAP}{after}" if after else before
        question.text = self.words(stem) or (self.words(title[0].strip()[2:-2]) if title else "")
        if not opened:
            raise NotCarried(moodle.PASSAGE)
        if not closed:
            raise NotCarried("Its answers open with { and are never closed with }.")
        if "{" in answers + after:
            raise NotCarried(
                "This has more than one { }. Put an empty line between questions, and \\ before "
                "a brace that is part of the wording."
            )
        answers, _, general = answers.partition("####")
        if general.strip():
            question.details["explanation"] = self.words(general, "its explanation")
        self.take_answers(answers.strip())

    def take_answers(self, given: str) -> None:
        question = self.question
        if given.count("=") + given.count("~") > MOST_ANSWERS:
            raise NotCarried(f"This has more than {MOST_ANSWERS} answers.")
        if not given:
            question.type = "longtext"
        elif truth := TRUTH.fullmatch(given):
            set_truth(question, 0 if truth[1] else 1)
            moodle.note_feedback(question, [Answer("", 0, (truth[2] or "").strip("# \n"))])
        elif given.startswith("#"):
            moodle.take_numbers(question, [_numeric(a) for a in self.split(given[1:], "=~")])
        elif "~" in given:
            answers = self.split(given, "=~")
            single = any(a.share >= 1 for a in answers) or sum(a.share > 0 for a in answers) < 2
            moodle.take_choices(question, answers, single=single)
            if SLIP.search(given) and (len(question.right) > 1 or "\n" in given):
                question.right, question.option_points = set(), {}
                question.note("An = sign starts a new answer here. If it is wording, write it \\=.")
        elif "->" in given and given.startswith("="):
            sides = [part.partition("->") for part in given.split("=")[1:]]
            if not all(arrow for _, arrow, _ in sides):
                raise NotCarried("One of its pairs has no -> between its two sides.")
            pairs = [(self.words(a, "an answer"), self.words(b, "an answer")) for a, _, b in sides]
            moodle.take_pairs(question, pairs)
        else:
            moodle.take_accepted(question, self.split(given, "="))

    def split(self, given: str, marks: str) -> list[Answer]:
        answers = []
        for part in filter(str.strip, re.split(f"(?=[{marks}])", given)):
            share = float(not part.startswith("~"))
            part = part[part[0] in marks :]
            if weight := WEIGHT.match(part):
                share, part = float(weight[1].replace(",", ".")) / 100, part[weight.end() :]
            text, _, feedback = part.partition("#")
            answers.append(Answer(self.words(text, "an answer"), share, feedback.strip()))
        moodle.note_feedback(self.question, answers)
        return answers

    def words(self, text: str, where: str = "") -> str:
        own = FORMAT.match(text)
        form, text = (own[1], text[own.end() :]) if own else (self.format, text)
        if form == "moodle":
            text = " ".join(filter(None, map(str.strip, text.split("\n"))))
        text = text.strip().translate(RESTORED)
        if form != "html" and not (form == "moodle" and TAG.search(text)):
            return text
        return words_only(text, self.question, where) if where else plain(text, self.question)


def _numeric(answer: Answer) -> Answer:
    """“3:2” and “1..5” are the same key."""
    if answer.text in ("", "*"):
        return answer
    low, dots, high = answer.text.partition("..")
    if dots:
        key = between(moodle.figure(low), moodle.figure(high))
        return Answer(repr(key.value), answer.share, tolerance=key.tolerance)
    value, _, tolerance = answer.text.partition(":")
    return Answer(value, answer.share, tolerance=moodle.figure(tolerance or "0"))
