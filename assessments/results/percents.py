from django.utils.formats import number_format

from assessments.document.values import format_number


def percent_text(share: float) -> str:
    """A whole percentage. Only 0 is shown as 0%, and only 1 as 100%."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{format_number(100 * share, 0)}%"


def grouped(count: int) -> str:
    """With its thousands set apart, as the active language does it."""
    return number_format(count, force_grouping=True)
