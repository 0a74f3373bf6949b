"""What a translation must keep of its original."""

import re
from collections import Counter

from assessments.document.values import Words, fold
from assessments.text import Node, parse

# Such as {name}, {score:Routine} or {level:Trust in {subject}}.
PLACEHOLDER = re.compile(r"\{ *([A-Za-z]+) *(?::((?:[^{}\n]|\{[^{}\n]*\})+))?\}")
KEPT_WHOLE = ("math", "broken", "code", "pre")


def needs_translating(text: str) -> bool:
    """Not if it is only a formula, code, a placeholder or a whole number."""
    prose = PLACEHOLDER.sub("", _prose(text))
    return any(map(str.isalpha, prose)) or bool(re.search(r"\d[.,]\d", prose))


def fault_in(own: str, translation: str, words: Words) -> str:
    """Why it cannot be shown, completing “This translation …”. Empty if it can."""
    if len(translation) > words.longest:
        return f"is longer than {words.longest:,} characters"
    if words.one_line and "\n" in translation:
        return "has a line break where only one line fits"
    ours, theirs = _placeholders(own), _placeholders(translation)
    if lost := ours.keys() - theirs.keys():
        return f"has lost {ours[min(lost)]}"
    if added := theirs.keys() - ours.keys():
        return f"has {theirs[min(added)]}, which the original does not"
    if spaced := [
        one for key, one in theirs.items() if _is_padded(one) and not _is_padded(ours[key])
    ]:
        return f"has {spaced[0]}, which must have no spaces just inside its braces"
    formulas, kept = formulas_in(own), formulas_in(translation)
    if kept.total() < formulas.total():
        return f"has lost the formula ${min(formulas - kept)}$"
    return ""


def formulas_in(text: str) -> Counter[str]:
    if "$" not in text and "\\" not in text:
        return Counter()
    return Counter(node.tex for node in parse(text, "wording").walk() if node.name == "math")


def _placeholders(text: str) -> dict[tuple[str, str], str]:
    """Each as it was typed, by what it means."""
    found = PLACEHOLDER.finditer(_prose(text)) if "{" in text else ()
    return {(each[1].lower(), fold(each[2] or "")): each[0] for each in found}


def _is_padded(placeholder: str) -> bool:
    return bool(re.match(r"\{(?: |[A-Za-z]+ +\}$)", placeholder))


def _prose(text: str) -> str:
    """Without formulas and code, in which braces are not placeholders."""
    return _characters(parse(text, "wording")) if re.search(r"[$`\\]", text) else text


def _characters(node: Node) -> str:
    if node.name in KEPT_WHOLE:
        return " "
    return "".join(c if isinstance(c, str) else _characters(c) for c in node.children)
