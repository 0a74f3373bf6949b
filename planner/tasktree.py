"""A small language for task trees, and a planner that reasons forward through them.

    compound("fulfil",
        primitive("check", effect=mark_digital),
        compound("deliver",
            decompose(is_digital, primitive("send link")),
            decompose(primitive("post it"))))

Each task's effect is applied to a projected state before any later guard is tested, so a guard
can depend on what earlier tasks will have made.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

State = TypeVar("State")


class NoMethodMatched(Exception):
    def __init__(self, name: str, methods: list["Method"]) -> None:
        super().__init__(f"{len(methods)} method(s) were tried for “{name}”, and none matched.")


@dataclass(frozen=True)
class Primitive:
    name: str
    subject: Any
    effect: Callable[[Any], Any] | None


@dataclass(frozen=True)
class Compound:
    name: str
    methods: list["Method"]


@dataclass(frozen=True)
class Method:
    guard: Callable[[Any], object] | None
    children: list[Primitive | Compound]


Node = Primitive | Compound


@dataclass(frozen=True)
class Leaf:
    """A task that will run. Its id is the names on the way down to it."""

    id: str
    name: str
    subject: Any


@dataclass(frozen=True)
class Decomposition(Generic[State]):
    leaves: list[Leaf]
    state: State  # as it will be once they have all run


def primitive(name: str, subject: Any = None, effect: Callable[[Any], Any] | None = None) -> Node:
    """`effect` returns the state after this task, and leaves the one that it is given alone."""
    return Primitive(name, subject, effect)


def decompose(*parts: Callable[[Any], object] | Node) -> Method:
    """One way to do a compound task: an optional guard, then the tasks."""
    guard = next((part for part in parts if callable(part)), None)
    return Method(guard, [part for part in parts if isinstance(part, Node)])


def compound(name: str, *parts: Node | Method) -> Node:
    """Given tasks, it does them in order. Given methods, it does the first whose guard holds."""
    methods = [part for part in parts if isinstance(part, Method)]
    tasks = [part for part in parts if isinstance(part, Node)]
    if methods and tasks:
        raise TypeError(f"“{name}” takes either tasks or methods, not both.")
    return Compound(name, methods or [Method(None, tasks)])


def when(name: str, guard: Callable[[Any], object], *tasks: Node) -> Node:
    """These tasks if the guard holds, and otherwise nothing."""
    return compound(name, decompose(guard, *tasks), decompose())


def plan(node: Node, state: State, path: Iterable[str] = ()) -> Decomposition[State]:
    here = (*path, node.name)
    if isinstance(node, Primitive):
        leaf = Leaf("/".join(here), node.name, node.subject)
        return Decomposition([leaf], node.effect(state) if node.effect else state)
    method = next((m for m in node.methods if m.guard is None or m.guard(state)), None)
    if method is None:
        raise NoMethodMatched(node.name, node.methods)
    leaves = []
    for child in method.children:
        below = plan(child, state, here)
        leaves += below.leaves
        state = below.state
    return Decomposition(leaves, state)
