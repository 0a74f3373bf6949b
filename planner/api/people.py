"""Who is asked, and when: groups, invitations and rounds."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from ninja import Router, Status

from assessments.grouping.adding import add_groups
from assessments.grouping.links import url_of
from assessments.grouping.lists import INSIDE
from assessments.grouping.paths import GroupPath, check_path
from assessments.groups import GroupTree
from assessments.models import Assessment, Round
from assessments.permissions import Right, require
from assessments.rounds import rounds_of
from assessments.sharing.invitations import invite, withdraw_as
from assessments.sharing.people import Person
from assessments.sharing.rounds import start_round
from config.accounts.models import Token
from planner.api import shapes
from planner.api.access import READ, RESULTS, WRITE, ApiRequest, once, published

router = Router(tags=["Groups, invitations and rounds"], by_alias=True)


@router.get("/plans/{plan_id}/groups", auth=READ, response=shapes.Groups)
def list_groups(request: ApiRequest, plan_id: UUID) -> shapes.Groups:
    """Each with its own share link, and followed by those inside it."""
    assessment = require(request.auth, plan_id, Right.EDIT)
    tree = GroupTree.of(assessment)
    return shapes.Groups(
        items=[
            shapes.ListedGroup(
                name=g.name, path=tree.path(g), retired=g.retired, share_url=url_of(assessment, g)
            )
            for g, _ in tree.inside(None)
        ]
    )


@router.post("/plans/{plan_id}/groups", auth=WRITE, response=shapes.Groups)
def make_groups(request: ApiRequest, plan_id: UUID, body: shapes.NewGroups) -> shapes.Groups:
    """Those that exist stay as they are."""
    assessment = require(request.auth, plan_id, Right.EDIT)
    add_groups(assessment, map(_path, body.names))
    return list_groups(request, plan_id)


@router.get("/plans/{plan_id}/invitations", auth=RESULTS, response=shapes.Invitations)
def list_invitations(request: ApiRequest, plan_id: UUID) -> shapes.Invitations:
    """Each person's own link."""
    return _invitations(require(request.auth, plan_id, Right.EDIT))


@router.post("/plans/{plan_id}/invitations", auth=WRITE, response=shapes.Invitations)
def invite_people(
    request: ApiRequest, plan_id: UUID, body: shapes.NewInvitations
) -> shapes.Invitations:
    """Gives these people's links, and sends no email. Someone who has one keeps it, and is listed
    only to a token with `results`, since their link shows their result."""
    assessment = require(request.auth, plan_id, Right.EDIT)
    people = [Person(one.name, one.email, 0, group=_path(one.group)) for one in body.people]

    def add() -> list[int]:
        Assessment.lock(assessment.pk)
        before = set(assessment.invitations.values_list("pk", flat=True))
        invite(assessment, people)
        return list(set(assessment.invitations.values_list("pk", flat=True)) - before)

    new = set(once(request, add))
    named = {one.email or one.name.casefold() for one in people}
    sees_all = Token.Scope.RESULTS in request.scopes
    listed = [one for one in _invitations(assessment).items if sees_all or one.id in new]
    return shapes.Invitations(items=[i for i in listed if (i.email or i.name.casefold()) in named])


@router.delete("/plans/{plan_id}/invitations/{invitation_id}", auth=WRITE, response={204: None})
def withdraw_an_invitation(request: ApiRequest, plan_id: UUID, invitation_id: int) -> None:
    """Its link stops working. What the person has sent is kept."""
    assessment = require(request.auth, plan_id, Right.EDIT)
    invitation = get_object_or_404(assessment.invitations, pk=invitation_id)
    has_begun = invitation.responses.filter(submitted_at=None).exists()
    if has_begun and Token.Scope.ERASE not in request.scopes:
        raise PermissionDenied("That would erase answers, and this token lacks the scope “erase”.")
    withdraw_as(request.auth, invitation)


@router.get("/plans/{plan_id}/rounds", auth=READ, response=shapes.Rounds)
def list_rounds(request: ApiRequest, plan_id: UUID) -> shapes.Rounds:
    """Oldest first, so the last is open. The first is named `1` until it is renamed."""
    assessment = require(request.auth, plan_id, Right.SEE)
    return shapes.Rounds(items=list(map(_round, rounds_of(assessment))))


@router.post("/plans/{plan_id}/rounds", auth=WRITE, response={201: shapes.ListedRound})
def start_a_round(
    request: ApiRequest, plan_id: UUID, body: shapes.NewRound
) -> Status[shapes.ListedRound]:
    """Closes the open round and opens this one, on the same link."""
    assessment = published(request, plan_id, Right.EDIT)
    number = once(request, lambda: start_round(assessment, body.name, actor=request.auth).number)
    return Status(201, _round(rounds_of(assessment)[:number][-1]))


def _path(name: str) -> GroupPath:
    path = tuple(filter(None, INSIDE.split(name)))
    if path:
        check_path(path)
    return path


def _round(one: Round) -> shapes.ListedRound:
    return shapes.ListedRound(
        number=one.number, name=one.name, opened_at=one.opened_at, closed_at=one.closed_at
    )


def _invitations(assessment: Assessment) -> shapes.Invitations:
    tree = GroupTree.of(assessment)
    return shapes.Invitations(
        items=[
            shapes.ListedInvitation(
                id=one.pk,
                name=one.name,
                email=one.email,
                group=tree.path(tree.by_id[one.group_id]) if one.group_id else None,
                url=one.url,
                uses=one.uses,
            )
            for one in assessment.invitations.order_by("pk")
        ]
    )
