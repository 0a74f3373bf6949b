from django import template

from assessments.flows.exam.marks import outcome_text, percent_text, points_text

register = template.Library()
register.filter(outcome_text)
register.filter(percent_text)
register.filter(points_text)


@register.filter
def beside(first: list[object], second: list[object]) -> list[tuple[object, object]]:
    return list(zip(first, second, strict=True))
