"""Reads what a request states outright. A model's plan never overrides any of it."""

import re
from dataclasses import dataclass, field

from assessments.document.languages import NAMES
from assessments.document.values import clean_text, fold
from assessments.kinds import KINDS, Kind
from planner.checks.proposals import before_settings
from planner.draft.parts import MAX_DIMENSIONS, MAX_QUESTIONS
from planner.importers.batch import Pasted
from planner.importers.numbered import read_numbered
from planner.planning.guesses import TYPE_QUIZ, guess_type

MOST_UNASKED_AREAS = 10  # that a model may plan, where the author gave no number

WORDS = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
    "twenty",
]  # fmt: skip
NUMBERS = {word: n for n, word in enumerate(WORDS, 1)} | {"thirty": 30, "forty": 40, "fifty": 50}
# Not the end of a range or a decimal, and not a school year.
N = rf"(?<![\w.–-])(?<!grade )(?<!year )(?<!class )(\d{{1,4}}|{'|'.join(NUMBERS)})"
ITEMS = r"(?:questions?|items?|statements?|(?:flash ?)?cards?|preguntas|fragen|perguntas)\b"
AREAS = r"(?:dimensions?|areas?|topics?|sections?|categories|factors|themes|competenc\w+|áreas)\b"
KIND_OF = rf"(?:(?:multiple|single)[- ]choice |(?!{AREAS}|{ITEMS}|point|and|with|year)[a-z/]+ )?"

EACH = re.compile(
    rf"(?<!\d to ){N} (?:{KIND_OF}{ITEMS} )?"
    rf"(?:each|cada|chacune?|(?:per|pro|por|par|for each|in each|on each) \w+)"
    rf"|(?:each with|jeweils) {N} {ITEMS}",
    re.I,
)
TOTAL = re.compile(rf"{N}[ -]{KIND_OF}{ITEMS}", re.I)
AREA_COUNT = re.compile(rf"{N}[ -]{KIND_OF}{AREAS}", re.I)
LISTS = (
    re.compile(
        rf"{AREAS}\s*(?:\((?P<within>[^()]+)\)"
        r"|(?::|[–—-] |are\b|called\b|named\b)\s*(?P<list>[^.?!]+))",
        re.I,
    ),
    re.compile(
        r"\b(?:covering|covers|measuring|measures|across(?![^.?!\n]* on )|rated? on)\b:? "
        r"(?P<list>[^.?!\n]+)",
        re.I,
    ),
    re.compile(r"(?:\b(?:on|about)|:) (?P<list>[^.?!\n:]+,[^.?!\n:]+ and [^.?!\n:]+)", re.I),
)
TYPES = r"(?:types|kinds|styles|personalities|profiles|archetypes|outcomes|results)\b"
TYPE_COUNT = re.compile(rf"{N} (?:\w+ )?{TYPES}", re.I)
TYPE_LISTS = (
    re.compile(
        rf"{TYPES}\s*(?:\((?P<within>[^()]+)\)|(?::|[–—-] |are\b)\s*(?P<list>[^.?!]+))", re.I
    ),
    re.compile(r"are you[?:] +(?P<list>[^.?!\n:]+ and [^.?!\n:]+)", re.I),
)
# “a) Explorer”, “A = Explorer” or “Explorer (mostly a)”
LETTER = re.compile(r"(?<!\w)\(?[a-h](?:\)| ?=) ?(?=\w)| ?\((?:mostly )?[a-h]['’]?s?\)", re.I)
LIST_END = re.compile(
    rf"[,;]?\s*(?:\(|with |and |using |in )?(?:{EACH.pattern})"
    rf"|(?:[,;]|\bwith|\band|\bin)\s+(?:about |a total of )?{N} {KIND_OF}{ITEMS}"
    rf"|,?\s+(?:for|with|using|so that|aimed at) (?=[^,]*$)"
    r"|[,;]\s*(?:with|for|on a|all|each|anonymous|in \w+$)\b"
    rf"|,?\s+in (?:{'|'.join(NAMES.values())})\b|\n(?!\s*(?:[-*•]|\d+[.)]) )",
    re.I,
)
OWN_COUNT = re.compile(rf"\s*(?:\({N}(?: {ITEMS}[^()]*)?\)|[:–-] ?{N}(?: {ITEMS})?)$", re.I)
NOT_A_NAME = re.compile(r"\b(?:anything|whatever|else|etc|up to|that|which|scale)\b", re.I)
INSTRUCTIONS = re.compile(r"(?:requirements?|instructions?|notes?|rules?|guidelines?):$", re.I)
QUOTED_TITLE = re.compile(r"(?:called|titled|named|title:?) [\"“]\s*([^\"”\s][^\"”\n]{0,119})")
LANGUAGE = re.compile(
    rf"(?<!fluent )(?<!interested )\bin ({'|'.join(NAMES.values())})\b"
    r"(?! (?:class|lesson|history|grammar|literature|schools?))",
    re.I,
)
MORE_LANGUAGES = re.compile(rf"(?:(?:,? and|,) (?:in )?(?:{'|'.join(NAMES.values())})\b)+", re.I)
OPENING = re.compile(
    r"^(?:please |can you |could you |help me |i(?:'d| would) like |i (?:want|need) |to "
    r"|make |create |build |write |design |generate |give |me |an? |the |some )+",
    re.I,
)


@dataclass
class Request:
    text: str
    plan_type: str
    sign: str  # the words that suggested the type
    picked: bool = False  # the author chose the type, so it is no guess
    names: list[str] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)  # a list that may be names; a model decides
    counts: dict[str, int] = field(default_factory=dict)  # for the names that have their own
    areas: int | None = None
    each: int | None = None
    total: int | None = None
    language: str = ""
    material: str = ""
    prose: str = ""  # the text, less any pasted questions
    questions: list[Pasted] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # where it asked for more than planning does

    @property
    def kind(self) -> Kind:
        return KINDS[self.plan_type]

    @property
    def reason(self) -> str:
        return f"Chosen because you wrote “{self.sign}”." if self.sign else ""

    @property
    def is_type_quiz(self) -> bool:
        return self.kind.rates_self and bool(TYPE_QUIZ.search(self.prose))

    @property
    def has_counts(self) -> bool:
        return bool(self.each or self.total or (self.names and len(self.counts) == len(self.names)))

    @property
    def stated_title(self) -> str:
        quoted = QUOTED_TITLE.search(self.prose)
        return quoted[1].strip() if quoted else ""

    @property
    def title(self) -> str:
        asked = re.search(r"(?i)\b(?:which|what)\b[^.?!:\n]{1,100}are you\b[^.?!:,\n]*", self.prose)
        if asked and self.is_type_quiz:
            return self.stated_title or _capitalised(asked[0].rstrip('”"')) + "?"
        opening = re.split(
            r"[.:;,(\n]|\b(?:with|covering|measuring|across|that|where)\b", self.prose
        )[0]
        words = OPENING.sub("", TOTAL.sub("", OPENING.sub("", opening.strip())).strip()).split()
        title = re.sub(r"^(?:on|about) | (?:of|in|and)$", "", " ".join(words[:12]))[:120]
        return self.stated_title or _capitalised(title) or "Untitled"

    @property
    def subject(self) -> str:
        """“The Romans”, from “A timed quiz on the Romans for my class”."""
        named = re.search(r" (?:on|about) (.+?)(?: for |$)", self.title)
        return _capitalised(named[1]) if named and not self.stated_title else self.title


def read_request(text: str, picked_type: str = "", material: str = "") -> Request:
    text = clean_text(text)
    questions, rest = read_numbered(text)
    questions = questions if _are_questions(questions, "\n".join(rest).strip()) else []
    prose = "\n".join(rest).strip() if questions else text
    guessed, sign = guess_type(prose)
    if not sign and any(question.right or question.answer for question in questions):
        guessed, sign = "exam", "right answers"
    request = Request(text, picked_type or guessed, sign, bool(picked_type), questions=questions)
    request.material, request.prose = material, prose
    request.areas = _number((TYPE_COUNT if request.is_type_quiz else AREA_COUNT).search(prose))
    request.each = _number(EACH.search(prose))
    listed = _read_names(prose, request)
    counting = EACH.sub("", prose.replace(listed, "") if request.counts else prose)
    request.total = _number(TOTAL.search(counting))
    if language := LANGUAGE.search(prose):
        request.language = next(c for c, name in NAMES.items() if name == language[1].capitalize())
        if not request.kind.has_cards and (more := MORE_LANGUAGES.match(prose, language.end())):
            request.notices.append(
                f"You wrote “{language[0]}{more[0]}”. It is written in {language[1].capitalize()} "
                "first: once it has its questions, translate it on the Languages tab."
            )
    _keep_within_limits(request)
    return request


def _keep_within_limits(request: Request) -> None:
    def within(asked: int, most: int, what: str) -> int:
        if asked > most:
            request.notices.append(
                f"You asked for {asked:,} {what}, and this has {most:,}: a plan holds at most "
                f"{MAX_QUESTIONS:,} questions in {MAX_DIMENSIONS} areas."
            )
        return min(asked, most)

    request.areas = request.areas and within(request.areas, MAX_DIMENSIONS, "areas")
    request.total = request.total and within(request.total, MAX_QUESTIONS, "questions")
    share = MAX_QUESTIONS // (len(request.names) or request.areas or MOST_UNASKED_AREAS)
    request.each = request.each and within(request.each, share, "questions in each area")
    if sum(request.counts.values()) > MAX_QUESTIONS:
        request.counts = {
            name: within(count, share, f"questions in {name}")
            for name, count in request.counts.items()
        }


def _are_questions(listed: list[Pasted], prose: str) -> bool:
    """A numbered list may instead be of dimensions, of instructions, or of things to ask about."""
    if len(listed) < 2:
        return False
    if any(entry.options or entry.answer or "?" in entry.text for entry in listed):
        return True
    wordy = sum(len(OWN_COUNT.sub("", entry.text).split()) > 3 for entry in listed)
    counted = _number(TOTAL.search(prose)) in (None, len(listed))
    return wordy > len(listed) / 2 and counted and not INSTRUCTIONS.search(prose)


def _read_names(prose: str, request: Request) -> str:
    """Returns the stretch of the request that listed them."""
    if request.is_type_quiz:
        prose = re.sub(r"(,?) or ", r"\1 and ", LETTER.sub("", prose))
    for strength, pattern in enumerate(TYPE_LISTS if request.is_type_quiz else LISTS):
        for match in pattern.finditer(prose):
            listed = before_settings(match.groupdict().get("within") or match["list"])
            masked = re.sub(r"\([^()]*\)", lambda m: "_" * len(m[0]), listed)
            if end := LIST_END.search(masked):
                listed = listed[: end.start()]
            entries = _entries(listed, request.areas)
            names = [_name(OWN_COUNT.sub("", entry)) for entry in entries]
            plausible = all(name and len(name.split()) <= 6 and len(name) <= 80 for name in names)
            enough = (2 if strength else 1) <= len(names) <= MAX_DIMENSIONS
            if plausible and enough and len(set(map(fold, names))) == len(names):
                if pattern is LISTS[-1]:
                    request.hints = names
                    return ""
                request.names = names
                counts = [_number(OWN_COUNT.search(entry)) for entry in entries]
                request.counts = {n: c for n, c in zip(names, counts, strict=True) if c}
                return listed
    return ""


def _entries(listed: str, expected: int | None) -> list[str]:
    """“A, B and C” is three, unless two were asked for or there is a comma before the “and”."""
    outside = r"(?![^()]*\))"
    parts = re.split(rf"\s*[,;\n]\s*(?:[-*•] |\d+[.)] )?{outside}", "\n" + listed)
    entries = [part.strip() for part in parts if part.strip()]
    if entries and entries[-1].lower().startswith("and "):
        return [*entries[:-1], entries[-1][4:]]
    if entries and len(entries) != expected and "\n" not in listed.strip():
        entries[-1:] = re.split(rf" (?:and|y|et|und) {outside}", entries[-1], maxsplit=1)
    return entries


def _name(entry: str) -> str:
    name = re.sub(r"^(?:their|the|your|our|an?) ", "", entry.strip(" \"“”'*"))
    stray = any(pattern.search(name) for pattern in (TOTAL, AREA_COUNT, NOT_A_NAME))
    return "" if stray else _capitalised(name)


def _capitalised(text: str) -> str:
    """Capitalises the first word, unless it has a capital already, as “iPad” has."""
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first.islower() else text


def _number(match: re.Match[str] | None) -> int | None:
    word = next((group for group in match.groups() if group), "") if match else ""
    number = int(word) if word.isdecimal() else NUMBERS.get(word.lower())
    return number or None
