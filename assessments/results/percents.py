from math import floor


def percent_text(share: float) -> str:
    """Never 0% for somebody, nor 100% for less than everybody."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{floor(100 * share + 0.5)}%"
