"""Where each typed question begins, and the headings and lists of keys around them."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise

from planner.draft.parts import MAX_QUESTIONS
from planner.importers import keylist, labels, marks
from planner.importers.batch import Batch
from planner.importers.choices import TASK
from planner.importers.lines import Line
from planner.importers.typed import Typed

SECTION = re.compile(
    r"(?:section|part|topic|unit|chapter|round|parte|partie|teil|sección)"
    r"(?: (?:\d+|[a-z]|[ivx]+|one|two|three|four|five)\b(?:$|\s*[:.\-–—(])|:)"
    r"|(?:true ?/ ?false|multiple (?:choice|response)|completion|matching|short answer|essay)$",
    re.I,
)
INSTRUCTION = re.compile(
    r"(?:choose|select|circle|tick|answer|write|read|mark|pick|identify|indicate)\b|\W*\d+ ", re.I
)
# text2qti's settings for a whole quiz or a group of questions.
DIRECTIVE = re.compile(
    r"(?:END_)?GROUP$|(?i:pick|points per question|shuffle answers|show correct answers"
    r"|one question at a time|can't go back|quiz description|text title):"
)
MOST_LINES = 250  # in one question
END = Line(0, "")


@dataclass
class Outline:
    batch: Batch = field(default_factory=Batch)
    questions: list[Typed] = field(default_factory=list)
    current: Typed | None = None
    others: list[Line] = field(default_factory=list)  # in no question
    headings: list[Line] = field(default_factory=list)
    shape: str = ""  # of the current question's number
    inner: tuple[str, int] | None = None  # the shape and last number of a list inside it
    keys: list[keylist.ListedKey] | None = None  # while a list of them is being read
    keyed_up_to: int = 0  # how many questions earlier lists of keys were for

    def take(self, line: Line, after: Line) -> None:
        if self._take_key(line, after):
            return
        match = self._number(line, after)
        if DIRECTIVE.match(line.text) or (self.current and _totals_paper(line, self.current)):
            self.others.append(line)
            self.current = None
        elif (self.current and self._is_content(line, match, self.current)) or (
            match and self.current and self._is_inner(match, line, after, self.current)
        ):
            self.current.add(line)
        elif match:
            self._begin(Typed(line, match.end(), labels.number_of(match)))
            self.shape = labels.shape_of(match)
        elif self._is_heading(line, after):
            self.headings.append(line)
            self.others.append(line)
            self.current = None
        elif self._is_unnumbered(line, after):
            self._begin(self._unnumbered(line))
        elif self.current and len(self.current.body) < MOST_LINES:
            self.current.add(line)
        else:
            self.others.append(line)

    def _is_content(self, line: Line, match: re.Match[str] | None, question: Typed) -> bool:
        """Whether it is code, a table or marks. “[3]” may also be the number of a question."""
        numbers = match and labels.shape_of(match) == self.shape
        is_marks = marks.is_only_marks(line.text) and not numbers
        return (line.block or is_marks) and len(question.body) < MOST_LINES

    def _unnumbered(self, line: Line) -> Typed:
        """A question with no number. If it starts in mid-sentence, it began on the line above."""
        above = self.current.body if self.current else self.others
        if above and line.text[0].islower() and not line.apart and not _is_marked(above[-1]):
            return Typed(above.pop(), body=[line])
        return Typed(line)

    def _begin(self, question: Typed) -> None:
        above = self.current
        if above and not above.body and question.number.startswith(f"{above.number}."):
            title = Line(above.first.number, above.first.text[above.start :])  # “2” above “2.1”
            self.questions.pop()
            self.headings.append(title)
        self.questions.append(question)
        self.current, self.inner = question, None

    def _number(self, line: Line, after: Line) -> re.Match[str] | None:
        last = self.questions[-1].number if self.questions else "0"
        match = labels.NUMBERED.match(line.text)
        if match is None:
            match = labels.BARE_NUMBER.match(line.text)
            asks = line.text.endswith("?") or labels.is_first_option(after.text)
            task = match and TASK.match(line.text, match.end())
            asks = asks or bool(task or (match and marks.marks_in(line.text)))
            follows = match and last.isdecimal() and int(match["plain"]) == int(last) + 1
            return match if asks and follows else None
        if line.listed or not self.current:
            return match
        if match["dotted"]:  # unless it is a quantity, such as “2.5 litres”
            unit = re.fullmatch(r"[a-zµ%/²³]{1,6}\W*", line.text[match.end() :])
            return match if ("." in last or match["dotted"] == f"{last}.1") and not unit else None
        # A wrapped line may start with a year.
        leap = match["plain"] and last.isdecimal() and int(match["plain"]) > int(last) + 100
        return None if leap and not line.apart and not self.current.is_answered else match

    def _is_inner(self, match: re.Match[str], line: Line, after: Line, question: Typed) -> bool:
        """Whether a numbered line is one of the question's answers, or of its statements."""
        number, shape = labels.number_of(match), labels.shape_of(match)
        if match["plain"] and question.is_matching:
            is_item = self._is_item(match, line, after, question)
            self.inner = (shape, int(number)) if is_item else self.inner
            return is_item
        if not match["plain"] or not number or (question.is_answered and not self.inner):
            return False
        distinct = shape != self.shape or line.indent > question.first.indent + 1
        asks = line.text.endswith(("?", ":"))
        if self.inner:
            follows = self.inner == (shape, int(number) - 1) and not question.is_answered
            restarts = after.text.startswith(match[0].replace(number, "1").strip())
            inner = follows and (distinct or not (asks or line.apart or restarts))
        else:
            second = after.text.startswith(match[0].replace(number, str(int(number) + 1)).strip())
            asked = question.first.text.endswith(("?", ":")) and not after.text.endswith("?")
            plain = asked and not (asks or line.apart or question.body)
            inner = number in ("0", "1") and second and (distinct or plain)
        self.inner = (shape, int(number)) if inner else self.inner
        return inner

    def _is_item(self, match: re.Match[str], line: Line, after: Line, question: Typed) -> bool:
        """Whether a numbered line is one of the things that a matching question lists."""
        number = int(match["plain"])
        keyed = any(labels.FIELD.match(x.text) for x in question.body)
        follows = (self.inner or ("", 0))[1] == number - 1
        is_own = after.text.startswith("ANS:") or (line.apart and not question.number)
        if keyed or is_own or not follows:
            return False
        is_next = question.number.isdecimal() and number == int(question.number) + 1
        alike = labels.shape_of(match) == self.shape and line.indent <= question.first.indent + 1
        asks = line.text.endswith(("?", ":")) or TASK.match(line.text, match.end())
        restarts = question.is_answered and labels.is_first_option(after.text)
        above = question.body[-1].text if question.body else ""
        is_unlike = labels.is_finished(line.text) and not labels.is_finished(above)
        return not (is_next and alike and (asks or restarts or is_unlike or line.apart))

    def _is_heading(self, line: Line, after: Line) -> bool:
        text = line.text
        marked = any(p.match(text) for p in (labels.FIELD, labels.BULLETED))
        marked = marked or line.block or line.tabled or labels.COUNTED.match(text) is not None
        marked = marked or text.startswith(("=", "...", "# ")) or labels.TAG.match(text) is not None
        if not 0 < len(text) <= 120 or marked or labels.is_first_option(after.text):
            return False
        if line.heading:
            return True
        if labels.LETTERED.match(text) or (self.current and not self._has_wording(self.current)):
            return False
        named = SECTION.match(text) and len(text) < 80
        standing = line.apart or "bold" in line.styles_of() or not self.questions
        short = len(text) < 60 and not re.search(r"[.?!_=*]", text) and not text[0].islower()
        return bool(named or (standing and short and labels.NUMBERED.match(after.text)))

    @staticmethod
    def _has_wording(question: Typed) -> bool:
        return question.start < len(question.first.text) or bool(question.body)

    def _is_unnumbered(self, line: Line, after: Line) -> bool:
        named_first = labels.INITIALS.match(line.text) and line.text.endswith(("?", ":"))
        if not line.text or line.block or (_is_marked(line) and not named_first):
            return False
        if self.current and not self.current.is_answered:
            if self.current.number or self.current.start:
                return False
            return self.current.first.text.endswith("?") and line.text.endswith("?")
        if labels.is_first_option(after.text):
            return True
        if self.questions and self.questions[-1].number:
            return False
        named = labels.FIELD.match(after.text)
        asks = line.text.endswith("?")
        return bool(named["answer"] and (asks or line.apart) if named else self.current and asks)

    def _take_key(self, line: Line, after: Line) -> bool:
        waiting = self.questions[self.keyed_up_to :]
        if self.keys is not None:
            return self._take_listed_key(line, after, self.keys)
        if not self.questions:
            return False
        if heading := keylist.HEADING.match(line.text):
            start = heading.end()
            own = keylist.entries_in(line, start) or keylist.entries_in_order(line, start, waiting)
            above = start == len(line.text) and not labels.LETTERED.match(after.text)
            titled = line.heading or line.text.lower() == "answer section"
            standing = line.apart or titled or bool(keylist.entries_in(after))
            listing = len(own) > 1 or (above and standing)
        else:
            own = keylist.entries_in(line)
            again = bool(own and waiting) and own[0].number == waiting[0].number != ""
            more = len(own) > 1 or keylist.are_bare_keys(keylist.entries_in(after))
            answered = line.apart or bool(self.current and self.current.is_answered)
            listing = again and keylist.are_bare_keys(own) and more and answered
        if listing:
            self.keys, self.current = own, None
        return listing

    def _take_listed_key(self, line: Line, after: Line, keys: list[keylist.ListedKey]) -> bool:
        entries = keylist.entries_in(line)
        if not entries and any(line.text.lower() == h.text.lower() for h in self.headings[:99]):
            return True
        if keylist.HEADING.fullmatch(line.text):
            return True
        if keys and labels.TAG.match(line.text):
            keys[-1] = replace(keys[-1], key=f"{keys[-1].key} {line.text}")
            return True
        if labels.is_first_option(after.text) or (keys and self._is_heading(line, END)):
            self.end_keys()
            return False
        keys += entries
        if not entries and keys and keys[-1].wraps_onto(line):
            keys[-1] = replace(keys[-1], key=f"{keys[-1].key} {line.text}", line=line)
        elif not entries:
            self.others.append(line)
        return True

    def end_keys(self) -> None:
        keylist.hand_out(self.keys or [], self.questions[self.keyed_up_to :], self.batch)
        self.keys, self.keyed_up_to = None, len(self.questions)

    def name_topics(self) -> set[int]:
        """Gives each question the heading above it, unless all the headings are above them all.
        Returns the line numbers of the headings that were used."""
        headings = self._topic_headings()
        starts, used = [heading.number for heading in headings], set[int]()
        if starts and self.questions and starts[-1] > self.questions[0].first.number:
            for question in self.questions:
                if above := bisect_left(starts, question.first.number):
                    question.topic = headings[above - 1].text.rstrip(":")
                    used.add(starts[above - 1])
        return used

    def heading_above(self, question: Typed) -> str:
        place = bisect_left(self.headings, question.first.number, key=lambda line: line.number)
        return self.headings[place - 1].text if place else ""

    def _topic_headings(self) -> list[Line]:
        """Leaves out an instruction or a repeated subheading that stands under another heading."""
        firsts = [question.first.number for question in self.questions]
        counts = Counter(heading.text for heading in self.headings)
        return self.headings[:1] + [
            heading
            for above, heading in pairwise(self.headings)
            if bisect_left(firsts, above.number) != bisect_left(firsts, heading.number)
            or not (INSTRUCTION.match(heading.text) or counts[heading.text] > 1)
        ]


def _totals_paper(line: Line, question: Typed) -> bool:
    """Whether “Total: 50 marks” is for more than the question above it."""
    total = marks.TOTAL.fullmatch(line.text)
    if total is None or "question" in line.text.lower():
        return False
    texts = [own.text for own in (question.first, *question.body)]
    if marks.worth("\n".join(texts))[0] == marks.figure_in(total):
        return False
    return not (line.text[0] in "([" and any(map(labels.LETTERED.match, texts)))


def _is_marked(line: Line) -> bool:
    return any(p.match(line.text) for p in (labels.FIELD, labels.LETTERED, labels.BULLETED))


def outline_of(lines: list[Line]) -> Outline:
    outline = Outline()
    for line, after in zip(lines, _next_lines(lines), strict=True):
        outline.take(line, after)
        if len(outline.questions) > MAX_QUESTIONS:  # too many for any plan, so it will be refused
            break
    outline.end_keys()
    return outline


def _next_lines(lines: list[Line]) -> list[Line]:
    """For each line, the next that has words. A picture between them makes no difference."""
    following = [END]
    for line in reversed(lines[1:]):
        following.append(line if line.text else following[-1])
    return following[::-1][: len(lines)]
