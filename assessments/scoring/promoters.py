from collections.abc import Mapping


def net_promoter_score(counts: Mapping[int, int]) -> float | None:
    """From how many gave each rating of 0 to 10: the percent at 9 or 10, less that at 0 to 6."""
    people = sum(counts.values())
    balance = sum(n if rating >= 9 else -n if rating <= 6 else 0 for rating, n in counts.items())
    return 100 * balance / people if people else None
