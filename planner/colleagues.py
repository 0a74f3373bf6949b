"""Sharing a plan, handing it over, and removing an account. Each is written into the history."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from assessments.models import Action, Assessment
from assessments.permissions import Right, require
from config.accounts import links
from config.accounts.models import User
from config.llm.models import Call
from planner.entries import log
from planner.models import Entry, Plan
from planner.store import lock


def accounts_besides(user: User) -> QuerySet[User]:
    """Those to whom this user's plans can be given or shown."""
    return User.objects.filter(is_active=True).exclude(Q(pk=user.pk) | Q(email=""))


@transaction.atomic
def share(plan_id: UUID, person: User, role: str, actor: User) -> None:
    """Gives someone a role, or changes the one that they have."""
    plan = _lock_as_owner(plan_id, actor)
    colleagues = plan.assessment.colleagues
    if person != plan.assessment.owner and not colleagues.filter(user=person, role=role).exists():
        colleagues.update_or_create(user=person, defaults={"role": role})
        log(plan, Entry.Kind.SHARED, actor, person=str(person), role=role)


@transaction.atomic
def invite(plan_id: UUID, newcomer: User, role: str, actor: User) -> str:
    """Makes an account that has a role in the plan, and returns its link for signing in."""
    link = links.invite(newcomer)
    share(plan_id, newcomer, role, actor)
    return link


@transaction.atomic
def unshare(plan_id: UUID, person: User, actor: User) -> None:
    """The owner removes a colleague, or a colleague leaves. What they did stays."""
    plan = lock(plan_id) if person == actor else _lock_as_owner(plan_id, actor)
    removed, _ = plan.assessment.colleagues.filter(user=person).delete()
    if removed:
        plan.assessment.trials.filter(tried_by=person).delete()
        how = "left" if person == actor else "removed"
        log(plan, Entry.Kind.SHARED, actor, person=str(person), role=how)


@transaction.atomic
def hand_over(plan_id: UUID, heir: User, actor: User, *, stay_as: str = "") -> None:
    """`stay_as` is the role that the former owner keeps, if any."""
    plan = _lock_as_owner(plan_id, actor)
    _give(plan, heir)
    if stay_as:
        plan.assessment.colleagues.create(user=actor, role=stay_as)
    log(plan, Entry.Kind.SHARED, actor, person=str(heir), role="owner")


@transaction.atomic
def remove_account(person: User, heir: User, actor: User) -> int:
    """Gives their plans to the heir, and returns how many there were."""
    owned = list(Plan.objects.filter(assessment__owner=person).values_list("pk", flat=True))
    for plan in map(lock, owned):
        _give(plan, heir)
        given = {"person": str(heir), "role": "owner", "removed_owner": str(person)}
        log(plan, Entry.Kind.SHARED, actor, **given)
    for history in (Entry.objects, Action.objects):
        history.filter(actor=person).update(actor=None, former_actor=str(person))
    Call.objects.filter(owner=person).update(owner=None)  # they are the plans' build logs
    person.delete()
    return len(owned)


def _lock_as_owner(plan_id: UUID, actor: User) -> Plan:
    """The right is checked under the lock, since the plan may just have been handed over."""
    plan = lock(plan_id)
    require(actor, plan_id, Right.MANAGE)
    return plan


def _give(plan: Plan, heir: User) -> None:
    Assessment.objects.filter(Q(pk=plan.pk) | Q(trial_of=plan.pk)).update(owner=heir)
    plan.assessment.colleagues.filter(user=heir).delete()
