"""Groups that come from the answers to one single-choice question."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, cached_property, partial
from itertools import chain

from django.db import transaction
from django.db.models import F, Q, QuerySet

from assessments.document.values import fold
from assessments.grouping.adding import add_groups
from assessments.groups import GroupTree
from assessments.models import Assessment, Group, MergedGroup, Response
from assessments.publishing import live_document, load
from assessments.questions import type_of
from config.jobs.models import Job
from config.jobs.queues import Queue
from config.jobs.registry import Commit, Handler, register

BATCH = 500  # placed in one transaction


class AnswerGroups:
    """Finds the group that a response's answer to `Assessment.group_question` stands for."""

    def __init__(self, assessment: Assessment) -> None:
        document = live_document(assessment)
        question = document.questions_by_id.get(assessment.group_question) if document else None
        self._question = question if question and type_of(question).picks_one else None
        self._assessment = assessment
        self._group_for = cache(partial(group_for_option, assessment))

    def group_of(self, response: Response) -> int | None:
        """A group that came from a link or an invitation gives way only to one inside it."""
        question, given = self._question, response.group_id
        if question is None:
            return given
        # An anonymous answer that is shown beside the person's others must not name their group.
        if load(response.version_id).document.settings.keeps_no_identity and not question.grouping:
            return given
        answer = response.answers.get(question.id)
        group = self._group_for(answer) if answer and isinstance(answer, str) else None
        if group is None or group.retired:
            return given
        is_inside = given is None or any(one.pk == given for one in self._tree.line_to(group))
        return group.pk if is_inside else given

    @cached_property
    def _tree(self) -> GroupTree:
        return GroupTree.of(self._assessment)


def group_for_option(assessment: Assessment, option: str) -> Group | None:
    return assessment.groups.filter(Q(option=option) | Q(merged__option=option)).first()


def forget_options(assessment: Assessment) -> None:
    """Their groups stay, with their links and responses."""
    assessment.groups.update(option="")
    MergedGroup.objects.filter(into__assessment=assessment).update(option="")


@transaction.atomic
def add_option_groups(assessment: Assessment, names: Mapping[str, str]) -> None:
    """Gives each option, by its id, the one group that has its name, or else a new one.

    Raises BadGroup.
    """
    Assessment.lock(assessment.pk)
    placed = set(chain.from_iterable(assessment.groups.values_list("option", "merged__option")))
    namesakes = defaultdict(list)
    for group in assessment.groups.all():
        namesakes[fold(group.name)].append(group)
    wanted = {option: name for option, name in names.items() if option not in placed}
    only = {name: found[0] for name, found in namesakes.items() if len(found) == 1}
    made = add_groups(assessment, [(name,) for name in wanted.values() if fold(name) not in only])
    changed = []
    for option, name in wanted.items():
        group = only.get(fold(name)) or made[(name,)]
        if group.option:
            group.merged.create(option=option)
        else:
            group.option = option
            changed.append(group)
    Group.objects.bulk_update(changed, ["option"], batch_size=200)


def rename_option_group(assessment: Assessment, option: str, old: str, new: str) -> None:
    """Unless the author has given it another name, or a group beside it has the new one."""
    if group := assessment.groups.filter(option=option, name=old).first():
        beside = assessment.groups.filter(parent=group.parent_id).exclude(pk=group.pk)
        if fold(new) not in map(fold, beside.values_list("name", flat=True)):
            group.name = new
            group.save(update_fields=["name"])


@transaction.atomic
def group_earlier_responses(assessment: Assessment) -> None:
    """Places those that were sent before the question made groups. Many are left to a job.

    So are any that a regrade has locked: it waits for the assessment, which the caller may hold.
    """
    loose = _loose(assessment)
    free = loose.select_for_update(no_key=True, skip_locked=True).values_list("pk")
    if loose[BATCH:].exists() or len(free) < loose.count():
        PLACE.enqueue(assessment=str(assessment.pk))
    else:
        _place_all(assessment)


def _loose(assessment: Assessment) -> QuerySet[Response]:
    return assessment.responses.completed().filter(group=None)


def _place_all(assessment: Assessment) -> None:
    """A released cohort is placed whole, and only if its people all gave the same answer."""
    groups, question = AnswerGroups(assessment), assessment.group_question
    alike = {cohort.pk for cohort in assessment.cohorts.all() if question in cohort.shared}
    cohorts: dict[int, int | None] = {}
    others: dict[int, list[int]] = defaultdict(list)
    loose = _loose(assessment).only("assessment", "version", "group", "cohort", "answers")
    for response in loose.iterator():
        group = groups.group_of(response)
        if response.cohort_id:
            cohorts.setdefault(response.cohort_id, group)
        elif group:
            others[group].append(response.pk)
    for cohort, group in cohorts.items():
        if group and cohort in alike:
            _place(assessment, group, Q(cohort=cohort))
    for group, keys in others.items():
        for first in range(0, len(keys), BATCH):
            _place(assessment, group, Q(cohort=None, pk__in=keys[first : first + BATCH]))


@transaction.atomic
def _place(assessment: Assessment, group: int, which: Q) -> None:
    """Unless the group has gone meanwhile, or another question makes the groups now."""
    Response.objects.filter(which).lock()
    Assessment.lock(assessment.pk)
    if Group.objects.filter(pk=group, assessment__group_question=assessment.group_question):
        Response.objects.filter(which, group=None).update(group=group, revision=F("revision") + 1)


def _work(job: Job) -> Commit:
    if assessment := Assessment.objects.filter(pk=job.payload["assessment"]).first():
        _place_all(assessment)
    return lambda: ""


PLACE = register(Handler("group by answer", Queue.BUILD, _work))
