"""The rule for small groups. Every figure about other raters, on any page or export, obeys it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from assessments.flows.rating.groups import OTHERS, group_order
from assessments.models.rating import SELF


@dataclass(frozen=True)
class Pool:
    """Groups that are shown as one, under `name`."""

    name: str
    groups: tuple[str, ...]


def pools_of(sizes: Mapping[str, int], floor: int) -> list[Pool]:
    """What may be shown, given how many ratings each group has. A group in no pool is withheld.

    The subject's own rating always stands alone. So does any group of `floor` or more; the rest
    are merged. If that is still too few, they take in the smallest group that stood alone, since
    they could otherwise be found by subtracting the shown groups from the overall figure.
    """
    groups = sorted((group for group, size in sizes.items() if size), key=group_order)
    others = [group for group in groups if group != SELF]
    alone = [group for group in others if sizes[group] >= floor and group != OTHERS]
    left = sum(sizes[group] for group in others if group not in alone)
    if 0 < left < floor and alone:
        alone.remove(min(alone, key=sizes.__getitem__))
    merged = tuple(group for group in others if group not in alone)
    pools = [Pool(group, (group,)) for group in groups if group == SELF or group in alone]
    enough = sum(sizes[group] for group in merged) >= floor
    return [*pools, Pool(OTHERS, merged)] if enough else pools


@dataclass(frozen=True)
class Means:
    own: float | None
    others: float | None
    by_pool: dict[str, float]


def means_of(values: Mapping[str, Sequence[float]], floor: int) -> Means:
    """One figure, from each pool's values. “Not observed” can take a pool below the floor again.

    Such pools have no figure of their own. They count towards everyone's only if together they
    reach the floor, so that subtraction never leaves fewer raters than that.
    """
    others = {name: given for name, given in values.items() if name != SELF}
    shown = {name: given for name, given in others.items() if len(given) >= floor}
    left = [value for name, given in others.items() if name not in shown for value in given]
    counted = [value for given in shown.values() for value in given]
    counted += left if len(left) >= floor else []
    return Means(
        own=fmean(values[SELF]) if values.get(SELF) else None,
        others=fmean(counted) if counted else None,
        by_pool={name: fmean(given) for name, given in shown.items()},
    )
