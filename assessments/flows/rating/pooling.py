"""The rule for small groups. Every figure about other raters, on any page or export, obeys it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from assessments.flows.rating.groups import NAMED, OTHERS, group_order
from assessments.models.rating import SELF

ALL_OTHERS = ""  # in place of a pool's name


@dataclass(frozen=True)
class Pool:
    """Groups that are shown as one, under `name`."""

    name: str
    groups: tuple[str, ...]


def pools_of(sizes: Mapping[str, int], floor: int) -> list[Pool]:
    """What may be shown, given how many ratings each group has. A group in no pool is withheld.

    Those promised no anonymity always stand alone. So does any group of `floor` or more; the rest
    are merged. If that is still too few, they take in the smallest group that stood alone, since
    they could otherwise be found by subtracting the shown groups from the overall figure.
    """
    groups = sorted((group for group, size in sizes.items() if size), key=group_order)
    others = [group for group in groups if group not in NAMED]
    alone = [group for group in others if sizes[group] >= floor and group != OTHERS]
    left = sum(sizes[group] for group in others if group not in alone)
    if 0 < left < floor and alone:
        alone.remove(min(alone, key=sizes.__getitem__))
    merged = tuple(group for group in others if group not in alone)
    pools = [Pool(group, (group,)) for group in groups if group in NAMED or group in alone]
    enough = sum(sizes[group] for group in merged) >= floor
    return [*pools, Pool(OTHERS, merged)] if enough else pools


def counted_together(sizes: Mapping[str, int], floor: int) -> frozenset[str]:
    """The pools whose answers to one question count only as one, given how many each gave.

    “Not observed” can take a pool below the floor again. As in `pools_of`, such pools are merged,
    and take in the smallest of the others if that is still too few.
    """
    unnamed = {name: size for name, size in sizes.items() if size and name not in NAMED}
    together = {name for name, size in unnamed.items() if size < floor}
    alone = [name for name in unnamed if name not in together]
    if 0 < sum(unnamed[name] for name in together) < floor and alone:
        together.add(min(alone, key=unnamed.__getitem__))
    return frozenset(together)


def shown_as(sizes: Mapping[str, int], floor: int) -> dict[str, list[str]]:
    """The figures that one question may have, each with the pools whose answers it counts."""
    together = counted_together(sizes, floor)
    given = [name for name, size in sizes.items() if size]
    figures = {name: [name] for name in given if name not in together}
    if sum(sizes[name] for name in given if name not in NAMED) >= floor:
        figures[ALL_OTHERS] = [name for name in given if name != SELF]
    return figures


@dataclass(frozen=True)
class Means:
    own: float | None
    others: float | None
    by_pool: dict[str, float]


def means_of(values: Mapping[str, Sequence[float]], floor: int) -> Means:
    """One question's figures, from each pool's answers to it."""
    figures = shown_as({name: len(given) for name, given in values.items()}, floor)
    means = {
        name: fmean(value for pool in pools for value in values[pool])
        for name, pools in figures.items()
    }
    return Means(means.pop(SELF, None), means.pop(ALL_OTHERS, None), means)
