"""An edit is a typed value that makes one draft from another. Undo needs no code in the edit."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from assessments.document.values import T, Value, find
from planner.draft.draft import Draft
from planner.draft.parts import DraftDimension

V = TypeVar("V", bound=Value)


class BadEdit(ValueError):
    """The message tells the author what to change."""


class Gone(BadEdit):
    """What the edit names is not in the plan."""

    def __init__(self, item_id: str | None) -> None:
        super().__init__("That has been removed, perhaps in another tab or by a colleague.")
        self.item_id = item_id or ""


class Edit(Value):
    def apply(self, draft: Draft) -> Draft:
        raise NotImplementedError


class Move(Edit):
    """Puts an item just before or just after another."""

    id: str
    before: str = ""
    after: str = ""
    to: int | None = None  # a position, as programs written for release 0.1 give it

    def reordered(self, items: Sequence[T]) -> list[T]:
        if self.to is not None:
            return moved(items, self.id, self.to)
        others = [item for item in items if item.id != self.id]
        place = others.index(existing(others, self.before or self.after))
        return moved(items, self.id, place if self.before else place + 1)


def existing(items: Iterable[T], item_id: str | None) -> T:
    item = find(items, item_id)
    if item is None:
        raise Gone(item_id)
    return item


def dimension_in(draft: Draft, dimension_id: str) -> DraftDimension:
    return existing(draft.all_dimensions, dimension_id)


def changed(value: V, changes: Mapping[str, Any], locked: Collection[str] = ("id",)) -> V:
    """Sets fields as a form gives them: `action.url` reaches inside, and "" is the default."""
    fields = type(value).model_fields
    updates: dict[str, Any] = {}
    for path, given in changes.items():
        name, _, inner = path.partition(".")
        nested = isinstance(getattr(value, name, ""), Value | dict | None)
        if name not in fields or name in locked or (inner and not nested):
            allowed = ", ".join(field for field in fields if field not in locked)
            raise BadEdit(f"“{path}” cannot be set here. Use one of {allowed}.")
        if inner:
            current = updates.get(name) or getattr(value, name) or {}
            updates[name] = dict(current) | {inner: given}
        elif given == "" and not fields[name].is_required():
            updates[name] = fields[name].get_default(call_default_factory=True)
        else:
            updates[name] = given
    return value.but(**updates)


def moved(items: Sequence[T], item_id: str, to: int) -> list[T]:
    item = existing(items, item_id)
    rest = [other for other in items if other is not item]
    rest.insert(max(to, 0), item)
    return rest
