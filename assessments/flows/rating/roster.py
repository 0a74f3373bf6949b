"""Reading and changing the list of who rates whom."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from assessments.delivery.inviting import subjects_left
from assessments.document.values import fold
from assessments.erasure import forget_exports
from assessments.flows.rating.groups import group_label, stem_of, usual_group
from assessments.flows.rating.rater_list import ListedRater
from assessments.models import Assessment, Assignment, Rater, Rating, Response, Subject
from assessments.models.assessment import new_token
from assessments.models.rating import SELF
from assessments.results.sheet import Sheet
from config.files.tables import BadTable
from config.scrubbing import scrub_soon


class Conflicts(Exception):
    """Lines that contradict each other, or what is listed already."""

    def __init__(self, faults: list[BadTable]) -> None:
        super().__init__(*faults)
        self.faults = faults


def raters_of(assessment: Assessment) -> list[Rater]:
    """Those in the open round."""
    return list(assessment.raters.in_round(assessment.round))


def asked_of(rater: Rater) -> QuerySet[Assignment]:
    """In the open round."""
    return rater.assignments.filter(subject__round=rater.assessment.round)


def raters_sheet(assessment: Assessment) -> Sheet:
    rows = []
    for rater in raters_of(assessment):
        rates = "; ".join(assignment.subject.name for assignment in rater.assignments.all())
        rows.append([rater.name, rater.email, rater.url, rates, "; ".join(subjects_left(rater))])
    return Sheet(["name", "email", "link", "rates", "still_to_do"], rows)


@transaction.atomic
def enrol(assessment: Assessment, entries: Sequence[ListedRater]) -> int:
    """Adds what is new and says how much that was. Raises Conflicts, having added nothing."""
    assessment.lock_round()
    roster, faults = _Roster(assessment), []
    # The fullest lines go first, so that a bare name or address finds its person in any order.
    raters = {}
    for entry in sorted(entries, key=lambda entry: (not entry.email, not entry.name)):
        try:
            raters[entry] = roster.rater_for(entry)
        except BadTable as bad:
            faults.append(bad)
    for entry in (entry for entry in entries if entry in raters):
        try:
            roster.assign(entry, raters[entry])
        except BadTable as bad:
            faults.append(bad)
    if faults:
        raise Conflicts(faults)
    return roster.save()


@transaction.atomic
def unassign(assessment: Assessment, assignments: QuerySet[Assignment]) -> None:
    """Removes assignments. Sent ratings stay, as their raters are unknown, except self-ratings."""
    Response.objects.filter(sitting__assignment__in=assignments).delete()
    # The lock is taken second, since a rating that is being sent locks its response first.
    Assessment.lock(assessment.pk)
    own = assignments.filter(group=SELF).values("subject")
    Rating.objects.filter(subject__in=own, group=SELF).delete()
    assignments.delete()
    assessment.raters.filter(assignments=None).delete()
    assessment.subjects.filter(assignments=None, ratings=None).delete()
    scrub_soon()


@transaction.atomic
def remove_rater(rater: Rater) -> None:
    """From the open round. Earlier rounds keep their name, but their link ends."""
    unassign(rater.assessment, asked_of(rater))
    Rater.objects.filter(pk=rater.pk).update(token=new_token())
    forget_exports([rater.assessment_id])


@transaction.atomic
def remove_subject(subject: Subject) -> None:
    unassign(subject.assessment, subject.assignments.all())
    Subject.objects.filter(pk=subject.pk).delete()
    forget_exports([subject.assessment_id])


class _Roster:
    """What is listed so far, and what is to be added. Tokens stand in for keys not yet given."""

    def __init__(self, assessment: Assessment) -> None:
        self.assessment = assessment
        subjects = assessment.subjects.filter(by_link=False, round=assessment.round)
        self.subjects = {s.key: s for s in subjects.select_for_update(no_key=True)}
        self.subject_emails: dict[str, str] = {}
        self.by_email: dict[str, Rater] = {}
        self.by_name: dict[str, dict[str, Rater]] = defaultdict(dict)
        for rater in assessment.raters.all():
            self._index(rater)
        listed = Assignment.objects.filter(subject__in=subjects)
        rows = list(listed.values_list("subject__token", "rater__token", "group"))
        self.pairs = {(subject, rater): group for subject, rater, group in rows}
        self.with_own = {subject for subject, _rater, group in rows if group == SELF}
        self.groups = {stem_of(group): group for _subject, _rater, group in rows}
        self.changed: dict[str, Rater] = {}
        self.added: list[Assignment] = []

    def rater_for(self, entry: ListedRater) -> Rater:
        namesakes = self.by_name[fold(entry.name)].values()
        if entry.email:
            unaddressed = next((rater for rater in namesakes if not rater.email), None)
            rater = self.by_email.get(entry.email) or unaddressed
        elif len(namesakes) > 1:
            raise BadTable(entry.line, f"Two raters are called “{entry.name}”. Add the address.")
        else:
            rater = next(iter(namesakes), None)
        rater = rater or Rater(assessment=self.assessment)
        if (entry.name and not rater.name) or (entry.email and not rater.email):
            rater.name, rater.email = rater.name or entry.name, rater.email or entry.email
            self._index(rater)
            self.changed[rater.token] = rater
        if entry.language and entry.language != rater.language:
            rater.language = entry.language
            self.changed[rater.token] = rater
        return rater

    def assign(self, entry: ListedRater, rater: Rater) -> None:
        subject = self._subject_for(entry)
        group = usual_group(entry.group) or self.groups.setdefault(
            stem_of(entry.group), entry.group
        )
        listed = self.pairs.get((subject.token, rater.token))
        if listed == group:
            return
        if listed:
            message = f"{rater} is already listed for {subject} under “{group_label(listed)}”."
            raise BadTable(entry.line, f"{message} A rater has one relationship to each person.")
        if subject.closed:
            raise BadTable(entry.line, f"The ratings of {subject} are closed to new raters.")
        if group == SELF:
            if subject.token in self.with_own:
                raise BadTable(entry.line, f"Someone else is already “self” for {subject}.")
            self.with_own.add(subject.token)
        self.pairs[subject.token, rater.token] = group
        self.added.append(Assignment(subject=subject, rater=rater, group=group))

    def save(self) -> int:
        stored = [rater for rater in self.changed.values() if rater.pk]
        Rater.objects.bulk_update(stored, ["name", "email", "language"])
        raters = {a.rater.token: a.rater for a in self.added if not a.rater.pk}
        Rater.objects.bulk_create(raters.values())
        Subject.objects.bulk_create(s for s in self.subjects.values() if not s.pk)
        return len(Assignment.objects.bulk_create(self.added))

    def _subject_for(self, entry: ListedRater) -> Subject:
        key, email = fold(entry.subject), entry.subject_email
        if email and self.subject_emails.setdefault(key, email) != email:
            message = f"Two people rated are called “{entry.subject}”. Tell their names apart."
            raise BadTable(entry.line, message)
        if key not in self.subjects:
            self.subjects[key] = Subject(
                assessment=self.assessment, name=entry.subject, round=self.assessment.round
            )
        return self.subjects[key]

    def _index(self, rater: Rater) -> None:
        if rater.name:
            self.by_name[fold(rater.name)][rater.token] = rater
        if rater.email:
            self.by_email[rater.email] = rater
