"""The responses that a page is about, and what may be shown of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from math import inf
from urllib.parse import urlencode

import numpy as np
from django.conf import settings
from django.http import Http404, QueryDict

from assessments.document.document import Document
from assessments.groups import GroupTree
from assessments.models import Assessment, Group, Round
from assessments.publishing import Published, every_version, load
from assessments.results.analysis import filters
from assessments.results.analysis.facets import Facet, facets_of
from assessments.results.analysis.filters import EVERY_ROUND, BadFilter, Condition
from assessments.results.analysis.outsiders import FEWEST_NAMED, with_small_groups_merged
from assessments.results.analysis.retakes import counted_among
from assessments.results.analysis.table import KEY, ROUND, SENT, VERSIONS, table_of
from assessments.results.fetching import versions_of
from assessments.results.privacy import SMALLEST_GROUP, Privacy, Withheld
from assessments.rounds import rounds_of
from assessments.scoring.columns import Array, Columns

TOO_FEW = (
    f"People were promised anonymity, so no filter shows fewer than {SMALLEST_GROUP} of them. "
    "A group that is too small, or that was merged with one to hide it, is counted only in the "
    "figures around it."
)
NO_DAYS = "People were promised anonymity, so their responses have no day. Choose a round instead."
NOT_CROSSED = "People were promised anonymity, so a group cannot be narrowed by another answer."
NOT_ONE_BY_ONE = (
    "People were promised anonymity, so a group’s responses are shown only together. "
    "Listing them would say who is in it."
)


@dataclass(frozen=True)
class Study:
    assessment: Assessment
    document: Document  # the version that is filtered for, or else the live one
    privacy: Privacy
    everyone: Columns  # in every round, with retakes
    people: Columns  # those counted in the round, whom the filters leave; nobody with a `refusal`
    anonymous: bool = False
    versions: Sequence[Published] = ()
    conditions: Sequence[Condition] = field(default_factory=list)
    refusal: str = ""
    pooled: bool = False  # ratings, which have no times and are never filtered or listed
    rounds: Sequence[Round] = ()
    round: Round | None = None  # None for all of them
    groups: GroupTree = field(default_factory=lambda: GroupTree(()))
    language: str = ""  # one of the document's translations, for a report
    is_for_outsiders: bool = False  # as a results link and a group report are
    counted: Array | None = None  # among `everyone`, if any are retakes that do not count

    @cached_property
    def facets(self) -> dict[str, Facet]:
        return facets_of(self.document)

    @property
    def group(self) -> Group | None:
        return next((condition.group for condition in self.conditions if condition.group), None)

    def say(self, text: str) -> str:
        """One of the plan's texts, in the study's language."""
        return self.document.translations.get(self.language, {}).get(text, text)

    def among(
        self, conditions: Sequence[Condition], round_: Round | None, retakes: bool = False
    ) -> Array:
        """Who, of `everyone`, is counted in a round and meets the conditions."""
        met = [np.ones(self.everyone.size, bool), *(c.met_by(self.everyone) for c in conditions)]
        met += [self.everyone.integers(ROUND) == round_.number] if round_ else []
        met += [] if retakes or self.counted is None else [self.counted]
        wanted: Array = np.logical_and.reduce(met)
        return wanted

    @cached_property
    def in_round(self) -> int:
        """How many are counted in the round, whatever the filters."""
        return int(self.among((), self.round).sum())

    @property
    def round_before(self) -> Round | None:
        """The latest earlier round in which the filters leave enough people."""
        if self.round is None or self.round.number == 1:
            return None
        numbers = self.everyone.integers(ROUND)[self.among(self.conditions, None)]
        sizes = np.bincount(numbers, minlength=self.round.number)
        earlier = reversed(self.rounds[: self.round.number - 1])
        return next((one for one in earlier if sizes[one.number] >= self.fewest), None)

    def for_outsiders(self, outermost: Group | None) -> "Study":
        """Anonymous people's groups were merged as they were released."""
        everyone = self.everyone
        if not self.anonymous:
            everyone = with_small_groups_merged(everyone, self.counted, self.groups, outermost)
        return replace(self, everyone=everyone, is_for_outsiders=True)

    @cached_property
    def listed(self) -> Columns:
        """`people`, with their retakes that do not count."""
        if self.counted is None or self.refusal:
            return self.people
        return self.everyone.take(self.among(self.conditions, self.round, retakes=True))

    @property
    def parameters(self) -> list[tuple[str, str]]:
        """What keeps the round and the filters, from one page to the next."""
        return self._parameters(self.conditions)

    @property
    def query(self) -> str:
        return urlencode(self.parameters)

    @property
    def chips(self) -> list[tuple[str, str]]:
        """Each filter but the group, and the query that is left without it."""
        return [
            (one.label, urlencode(self._parameters([c for c in self.conditions if c is not one])))
            for one in self.conditions
            if not one.group
        ]

    def _parameters(self, conditions: Sequence[Condition]) -> list[tuple[str, str]]:
        chosen = [("round", str(self.round.number) if self.round else EVERY_ROUND)]
        pairs = [pair for condition in conditions for pair in condition.parameters]
        pairs += [("lang", self.language)] * bool(self.language)
        return chosen * (len(self.rounds) > 1) + pairs

    @property
    def fewest(self) -> int:
        """How many people a figure needs behind it."""
        return self.fewest_of_a_part if self.conditions else 1

    @property
    def fewest_of_a_part(self) -> int:
        if self.anonymous:
            return SMALLEST_GROUP
        return FEWEST_NAMED if self.is_for_outsiders else 1

    @property
    def fewest_of_a_group(self) -> float:
        """How many people a figure about groups needs, so that it identifies nobody in a list."""
        return inf if self.is_by_answer else SMALLEST_GROUP

    @property
    def hides_scores(self) -> bool:
        """Whether the scores of single people are withheld."""
        return self.anonymous and bool(self.privacy.telling)

    @property
    def is_by_group(self) -> bool:
        """Whether it is about one group of anonymous people, by their link or by a question."""
        return self.anonymous and any(
            c.group or (c.facet and self.guards(c.facet)) for c in self.conditions
        )

    @property
    def is_by_answer(self) -> bool:
        """Whether it is about the anonymous people who gave some opinion."""
        return self.anonymous and any(c.facet and not self.guards(c.facet) for c in self.conditions)

    @property
    def shows_individuals(self) -> bool:
        """False for an anonymous group, since a list would say who is in it."""
        return not (self.refusal or self.pooled or self.is_by_group)

    def individuals(self) -> Array:
        """The keys of the `listed` responses, newest first. Raises Withheld."""
        if not self.shows_individuals:
            raise Withheld(self.refusal or NOT_ONE_BY_ONE)
        keys: Array = self.listed.integers(KEY)[self.order_of(self.listed)]
        return keys

    def guards(self, facet: Facet) -> bool:
        return self.anonymous and facet.question.id in self.privacy.grouping

    @cached_property
    def order(self) -> Array:
        return self.order_of(self.people)

    def order_of(self, people: Columns) -> Array:
        """Their places, newest first. Anonymous ones are shuffled by a secret key."""
        keys = people.integers(KEY)
        if not self.anonymous:
            return np.lexsort((keys, people.integers(SENT)))[::-1]
        secret = sha256(f"{settings.SECRET_KEY}{self.assessment.pk}".encode()).digest()
        mixed = keys.astype(np.uint64)
        for factor in np.frombuffer(secret, np.uint64) | np.uint64(1):
            mixed = (mixed ^ mixed >> np.uint64(31)) * factor
        return np.argsort(mixed)


def study_of(assessment: Assessment, query: QueryDict, outermost: Group | None = None) -> Study:
    if assessment.live_id is None:
        raise Http404
    everyone, privacy = table_of(assessment), Privacy.of(assessment)
    versions = every_version(assessment)
    answered = [versions_of(*ids)[0].id for ids, _ in everyone.coded(VERSIONS).counts()]
    anonymous = any(map(privacy.is_anonymous, answered or [assessment.live_id]))
    live, counted = load(assessment.live_id), counted_among(everyone)
    study = Study(
        assessment,
        live.document,
        privacy,
        everyone,
        everyone,
        anonymous,
        versions,
        rounds=rounds_of(assessment),
        groups=GroupTree.of(assessment),
        counted=None if counted.all() else counted,
    )
    return narrowed_by(study.for_outsiders(outermost) if outermost else study, query)


def narrowed_by(study: Study, query: QueryDict) -> Study:
    """The same responses under another round and other filters, without reading them again."""
    study, everyone = replace(study, round=None, conditions=[], refusal=""), study.everyone
    try:
        study = replace(study, round=filters.chosen_round(query, study.rounds, everyone))
        version = filters.chosen_version(query, study.versions)
        if version and version.document is not study.document:
            everyone = table_of(study.assessment, version.document)
            counted = counted_among(everyone)
            study = replace(study, document=version.document, everyone=everyone, counted=counted)
        conditions = [
            *filters.group_condition(query, study.groups),
            *filters.read_conditions(query, study.facets, version, study.privacy.zone),
        ]
        study = replace(study, conditions=conditions)
        return replace(study, people=_narrowed(study))
    except BadFilter as bad:
        return replace(study, people=everyone.take(np.zeros(everyone.size)), refusal=str(bad))


def _narrowed(study: Study) -> Columns:
    if study.anonymous and any(condition.is_dated for condition in study.conditions):
        raise BadFilter(NO_DAYS)
    if study.is_by_group and study.is_by_answer:
        raise BadFilter(NOT_CROSSED)
    people = study.everyone.take(study.among(study.conditions, study.round))
    if study.fewest > 1 and people.size < study.fewest:
        raise BadFilter(TOO_FEW)
    return people
