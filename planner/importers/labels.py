"""The numbers, letters and words with which people start the lines of a quiz."""

import re

QUESTION_WORD = r"(?:question|q|item|no|pregunta|frage|aufgabe|questão|pergunta)\.? ?#?"
NUMBERED = re.compile(
    r"(?:_{2,40}\s*)?"  # a line to write the answer on
    rf"(?:{QUESTION_WORD}(?P<named>\d{{1,4}}(?:\.\d{{1,3}})?)(?:\s*[.):\-–—]+|\s|$)"
    r"|(?P<dotted>\d{1,2}\.\d{1,2})[.)]?\s"
    r"|(?P<part>\d{1,2}[a-h])[.)]\s|(?P<parted>\d{1,2})(?= ?\(a\)\s)"
    r"|[(\[#]?(?P<plain>\d{1,4})(?:\.-|\.\)|[)\]、．）]|[.:](?!\d)| ?[-–—]\s(?!\d))"
    r"|(?:q|question)\s*:)\s*",
    re.I,
)
BARE_NUMBER = re.compile(r"(?P<plain>\d{1,4})\s+(?=[^\W\d]|[¿“\"])")
TICKS = "*✓✔✅☑☒"
TICK = rf"(?:[{TICKS}]\ufe0f?|[(\[][xX✓✔][)\]]|\[\*\])"
BULLET = r"(?:[-–•◦▪●○·□☐❏◯]|\[ ?\]|\( ?\))"
LETTER = (
    r"(?:[(\[（](?P<inside>[a-w])[)\]）]"
    r"|(?P<letter>[a-zａ-ｅأبجدабвгд])(?:\.?[)）]|[．、]|\.(?![a-z]\.)-?|:(?=\s)))"
)
OTHER_LETTERS = str.maketrans("ａｂｃｄｅأبجدабвгд", "abcdeabcdabcde")
LETTERED = re.compile(rf"(?:{BULLET}\s*)?(?P<tick>{TICK}\s*)?{LETTER}\s*", re.I)
BULLETED = re.compile(rf"(?:-\s+)?(?:(?P<tick>{TICK})\s*|{BULLET}(?:\s+|(?<=[\])])$))")
COUNTED = re.compile(rf"(?P<tick>{TICK}\s*)?A(?P<number>\d{{1,3}})[.):]\s+")  # “A1.”, “A2.”
INITIALS = re.compile(r"(?:[A-Z]\. ?){1,3}[A-ZÀ-Þ]?[a-zß-ÿ]")  # “A. Lincoln”, “E. coli”

FIELDS = {
    "answer": r"(?:(?:the )?correct |right )?(?:answers?|ans|options?(?<=correct option)|key"
    r"|solution)|correct|respuesta(?: correcta)?|solución|(?:bonne )?réponses?(?: correcte)?"
    r"|(?:richtige )?antwort|lösung|resposta(?: correta)?|gabarito|答案|ответ"
    r"|(?:الإجابة|الجواب)(?: الصحيحة?)?",
    "explanation": r"explanation|(?:general )?feedback|rationale|reason|explicación|explication"
    r"|erklärung",
    "points": r"(?:points?|marks?|pts|punkte?|puntos?|puntuación|pontos?|barème|分值"
    r"|الدرجة|العلامة)(?=[\s:=：\-–—]{1,9}\d)",  # Mark may be a speaker
    "help": r"hint",
}
FIELD = re.compile(
    r"(?:[✓✔✅→]\ufe0f? ?)?(?:"
    + "|".join(f"(?P<{name}>{words})" for name, words in FIELDS.items())
    + r")(?:\s*[:=：]|\s[-–—](?=\s)|(?<=ans)\.|(?<=correct answer) is:?)\s*",
    re.I,
)
# What ExamView prints after a key: “ANS: B  PTS: 1  DIF: Easy”.
TAG = re.compile(r"(?:^|(?<!\s)\s++)(PTS|DIF|REF|OBJ|TOP|NAT|STA|LOC|MSC|NOT|(?<=\s)KEY):\s*")
# Perhaps a key, in words that are not known: “risposta: a”, “ans b”.
KEY_LIKE = re.compile(
    r"[^\W\d][\w ]{1,24}[:：] ?\(?[^\W\d]\)?|.{0,12}\bans(?:wer)?(?: is)? [a-h]", re.I
)


def number_of(match: re.Match[str]) -> str:
    """Empty for a bare “Q:”."""
    return re.sub(r"^0+(?=\d)", "", next(filter(None, match.groupdict().values()), ""))


def shape_of(match: re.Match[str]) -> str:
    """What “1)” and “2)” have in common, and “1.” has not."""
    return re.sub(r"\d+", "0", match[0].strip().lower())


def letter_of(match: re.Match[str]) -> str:
    return str(match["letter"] or match["inside"]).lower().translate(OTHER_LETTERS)


def is_first_option(text: str) -> bool:
    match = LETTERED.match(text)
    return match is not None and letter_of(match) == "a"


def is_finished(text: str) -> bool:
    return bool(re.search(r"[.?!:)\]？؟。…_][\"”’']?$", text))
