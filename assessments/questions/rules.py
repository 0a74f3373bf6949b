"""Rules on earlier answers: which questions someone is shown, and which alerts they raise."""

from collections.abc import Iterable, Mapping

from assessments.document.question import Question, Rule
from assessments.document.values import fold
from assessments.questions import type_of
from assessments.questions.base import Answer, Answers, BadAnswer
from assessments.questions.number import read_number


def holds(rule: Rule, subject: Question, answer: Answer) -> bool:
    """A blank answer meets no test but “blank”, so “is not” waits until there is an answer."""
    if answer is None or rule.test in ("answered", "blank"):
        return rule.test == ("blank" if answer is None else "answered")
    question_type = type_of(subject)
    if rule.test in ("is", "isNot"):
        chosen = {fold(value) for value in question_type.chosen(subject, answer)}
        return chosen.isdisjoint(map(fold, rule.values)) == (rule.test == "isNot")
    size, limit = question_type.magnitude(subject, answer), limit_of(rule)
    if size is None or limit is None:
        return False
    return size > limit if rule.test == "above" else size < limit


def limit_of(rule: Rule) -> float | None:
    try:
        return read_number(rule.values[0]) if rule.values else None
    except BadAnswer:
        return None


def shown(questions: Iterable[Question], answers: Answers) -> list[Question]:
    """The path that these answers take. An answer to a hidden question opens no later one."""
    path: dict[str, Question] = {}
    for question in questions:
        if not question.show_if or _is_open(question, path, answers):
            path[question.id] = question
    return list(path.values())


def _is_open(question: Question, path: Mapping[str, Question], answers: Answers) -> bool:
    met = (
        rule.question in path and holds(rule, path[rule.question], answers.get(rule.question))
        for rule in question.show_if
    )
    return all(met) if question.show_when == "all" else any(met)
