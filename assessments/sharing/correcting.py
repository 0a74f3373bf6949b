"""Correcting an invited person's name, and undoing a second link that one person was given."""

from collections.abc import Mapping

from django import forms
from django.db import transaction
from django.db.models import F, QuerySet

from assessments.document.values import clean_line
from assessments.models import Assessment, Invitation
from assessments.rounds import rounds_of
from config.scrubbing import scrub_soon


def second_links(assessment: Assessment, earlier: Mapping[int, str]) -> list[Invitation]:
    """Those made since, at an address that had one. `earlier` has the addresses by id."""
    addresses = set(earlier.values()) - {""}
    return [i for i in assessment.invitations.all() if i.pk not in earlier and i.email in addresses]


def might_be(invitation: Invitation) -> QuerySet[Invitation]:
    """The others at its address. A link that was ever used has to stay, so it has none."""
    assessment = invitation.assessment
    was_used = (
        invitation.uses
        or invitation.responses.exists()
        or any(each.uses_of(invitation.pk) for each in rounds_of(assessment))
    )
    others = assessment.invitations.filter(email=invitation.email).exclude(pk=invitation.pk)
    return others if invitation.email and not was_used else others.none()


class CorrectionForm(forms.Form):
    name = forms.CharField(max_length=120, required=False)
    same_as = forms.ModelChoiceField(
        Invitation.objects.none(),
        label="Is this the same person as someone else at this address?",
        required=False,
        empty_label="No, a different person",
        help_text="If so, that person keeps their link and their answers, and takes the name "
        "above. This second link stops working.",
        error_messages={"invalid_choice": "This link has been used, or the other was withdrawn."},
    )

    def __init__(self, invitation: Invitation, posted: dict[str, str] | None = None) -> None:
        super().__init__(posted, initial={"name": invitation.name})
        self.invitation, others = invitation, might_be(invitation)
        field = self.fields["same_as"]
        if isinstance(field, forms.ModelChoiceField):
            field.queryset = others
        if not (others or self["same_as"].data):
            del self.fields["same_as"]

    def clean_name(self) -> str:
        name = clean_line(self.cleaned_data["name"])
        if not (name or self.invitation.email):
            raise forms.ValidationError("Give a name, since this person has no address.")
        return name


@transaction.atomic
def correct(invitation: Invitation, name: str, same_as: Invitation | None = None) -> None:
    """`same_as` is one that it `might_be`. That one is kept, with what this one's line gave."""
    kept = same_as or invitation
    # An attempt is locked before its assessment, as when it is sent.
    kept.responses.filter(name=kept.name).update(name=name, revision=F("revision") + 1)
    Assessment.lock(invitation.assessment_id)
    details = {"name": name}
    if same_as:
        listed = ("student_id", "group_id", "language", "extra_minutes")
        details |= {key: value for key in listed if (value := getattr(invitation, key))}
        Invitation.objects.filter(pk=invitation.pk, uses=0, responses=None).delete()
    Invitation.objects.filter(pk=kept.pk).update(**details)
    scrub_soon()
