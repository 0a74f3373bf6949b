"""People who want no more invitations or reminders from a plan.

It goes by address, so it outlasts a round and being listed again.
"""

import hashlib

from django.core import signing
from django.db.models import Count
from django.urls import reverse

from assessments.models import Assessment, OptOut
from config.server.address import absolute


def link_for(assessment: Assessment, address: str) -> str:
    """Mail services read this link, so it has neither the address nor the personal link.

    It points at no stored email, so it outlasts the invitation.
    """
    token = _signer().sign(f"{assessment.pk.hex}.{digest_of(assessment, address)}")
    return absolute(reverse("opt-out", args=[token]))


def opt_out_for(token: str) -> OptOut | None:
    """The one that a link stands for, whether or not it is stored."""
    try:
        key, _, digest = _signer().unsign(token).partition(".")
    except signing.BadSignature:
        return None
    assessment = Assessment.objects.filter(pk=key).first()
    return OptOut(digest=digest, assessment=assessment) if assessment else None


def _signer() -> signing.Signer:
    return signing.Signer(salt="opt out", sep=".")


def digest_of(assessment: Assessment, address: str) -> str:
    return hashlib.sha256(f"{assessment.pk} {address.lower()}".encode()).hexdigest()


def has_opted_out(assessment: Assessment, address: str) -> bool:
    return assessment.opt_outs.filter(digest=digest_of(assessment, address)).exists()


def set_stopped(opt_out: OptOut, stopped: bool) -> None:
    if stopped:
        OptOut.objects.bulk_create([opt_out], ignore_conflicts=True)
    else:
        OptOut.objects.filter(pk=opt_out.pk).delete()


def is_stopped(opt_out: OptOut) -> bool:
    return OptOut.objects.filter(pk=opt_out.pk).exists()


def is_for_several(opt_out: OptOut) -> bool:
    """Whether more than one invited person has its address, as siblings do."""
    assessment = opt_out.assessment
    counted = assessment.invitations.values("email").annotate(people=Count("name", distinct=True))
    shared = counted.filter(people__gt=1).order_by().values_list("email", flat=True)
    return any(digest_of(assessment, address) == opt_out.digest for address in shared)


def forget_opt_out(assessment: Assessment, address: str) -> None:
    assessment.opt_outs.filter(digest=digest_of(assessment, address)).delete()
