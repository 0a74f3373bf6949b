"""Finding all that a plan holds about one person, and erasing it.

Records with the same address are one person's. So are those with the same name and no address,
which stand apart from the former, since they may be a namesake's. People who were invited at one
address, such as siblings, each stand apart too.
"""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet

from assessments.delivery.opting_out import forget_opt_out
from assessments.document.values import fold
from assessments.erasure import empty_files, erase_responses, forget_exports
from assessments.flows.rating import roster
from assessments.models import Assessment, Assignment, Delivery, Response
from assessments.models.rating import SELF
from assessments.personal_data.unfinished import discreet_versions
from assessments.sharing.gate import learners_of
from config.scrubbing import scrub_soon

Sort = Literal["response", "unfinished response", "study record", "invitation", "rater", "subject"]

MOST_MENTIONS = 200


class Record(NamedTuple):
    sort: Sort
    pk: int
    name: str
    email: str
    shares_address: bool = False  # with another invitation

    @property
    def key(self) -> str:
        if self.shares_address:
            return f"invitation:{self.pk}"
        return f"address:{fold(self.email)}" if self.email else f"name:{fold(self.name)}"


@dataclass
class Person:
    assessment: Assessment
    key: str
    records: list[Record] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(record.name for record in self.records if record.name))

    @property
    def emails(self) -> list[str]:
        return list(dict.fromkeys(record.email for record in self.records if record.email))

    @property
    def own_emails(self) -> list[str]:
        """Without any at which someone else is invited."""
        others = self.assessment.invitations.exclude(pk__in=self.keys("invitation"))
        shared = set(others.filter(email__in=self.emails).values_list("email", flat=True))
        return [email for email in self.emails if email not in shared]

    def keys(self, *sorts: Sort) -> list[int]:
        return [record.pk for record in self.records if record.sort in sorts]

    @property
    def responses(self) -> QuerySet[Response]:
        keys = self.keys("response", "unfinished response", "study record")
        return self.assessment.responses.filter(pk__in=keys)

    @property
    def deliveries(self) -> QuerySet[Delivery]:
        return self.assessment.deliveries.filter(
            Q(response__in=self.responses)
            | Q(invitation__in=self.keys("invitation"))
            | Q(rater__in=self.keys("rater"))
            | Q(address__in=self.own_emails)
        )

    @property
    def holdings(self) -> list[tuple[int, str]]:
        """How many there are of each thing that erasing them takes, in an author's words."""
        counts = {
            "response": len(self.keys("response")),
            "unfinished response": len(self.keys("unfinished response")),
            "study record": len(self.keys("study record")),
            "personal link": len(self.keys("invitation", "rater")),
            "feedback report": len(self.keys("subject")),
            "email": self.deliveries.filter(webhook=None).count(),
            "webhook call": self.deliveries.exclude(webhook=None).count(),
        }
        return [(count, thing) for thing, count in counts.items() if count]


def find_people(assessment: Assessment, words: str) -> list[Person]:
    """Those with all the words in a name or address, and their namesakes who have no address."""
    everyone, wanted = _everyone(assessment), _searchable(words).split()
    found = {
        person.key: person
        for person in everyone.values()
        if wanted and _has_all(" ".join([*person.names, *person.emails]), wanted)
    }
    namesakes = {f"name:{fold(name)}" for person in found.values() for name in person.names}
    found |= {key: everyone[key] for key in namesakes & set(everyone)}
    return sorted(found.values(), key=lambda person: (person.names, person.key))


def find_mentions(assessment: Assessment, words: str) -> list[Response]:
    """The responses in which all the words were typed. Anonymous ones are never searched."""
    wanted = _searchable(words).split()
    named = assessment.responses.exclude(version__in=discreet_versions(assessment))
    rows = named.values_list("pk", "answers", "unread", "comments").iterator()
    keys = [pk for pk, *typed in rows if wanted and _has_all(" ".join(_texts(typed)), wanted)]
    return list(named.filter(pk__in=keys[:MOST_MENTIONS]).order_by("-started_at"))


def erase_people(assessment: Assessment, keys: Collection[str]) -> int:
    """`keys` are those of `Person`. Returns how many of them were there to erase."""
    chosen = [person for key, person in _everyone(assessment).items() if key in keys]
    for person in chosen:
        _erase(person)
    return len(chosen)


@transaction.atomic
def _erase(person: Person) -> None:
    """What they said of others in a rating stays, since nothing ties it to them."""
    assessment = person.assessment
    invitations = assessment.invitations.filter(pk__in=person.keys("invitation"))
    erase_responses(person.responses | assessment.responses.filter(invitation__in=invitations))
    for subject in assessment.subjects.filter(pk__in=person.keys("subject")):
        roster.remove_subject(subject)
    if raters := person.keys("rater"):
        roster.unassign(assessment, Assignment.objects.filter(rater__in=raters))
    forget_exports([assessment.pk])
    person.deliveries.delete()
    invitations.delete()
    for address in person.own_emails:
        forget_opt_out(assessment, address)
    empty_files(assessment, [*person.names, *person.emails])
    scrub_soon()


def _everyone(assessment: Assessment) -> dict[str, Person]:
    people: dict[str, Person] = {}
    for key, record in _records(assessment):
        people.setdefault(key, Person(assessment, key)).records.append(record)
    return people


def _records(assessment: Assessment) -> Iterator[tuple[str, Record]]:
    """Each with its person's key. A response is its invitation's, whatever name was typed in it."""
    invited, raters = {}, {}
    invitations = list(assessment.invitations.values_list("pk", "name", "email"))
    links_at = Counter(email for _, _, email in invitations if email)
    for pk, name, email in invitations:
        invited[pk] = Record("invitation", pk, name, email, links_at[email] > 1)
    for pk, name, email in assessment.raters.values_list("pk", "name", "email"):
        raters[pk] = Record("rater", pk, name, email)
    yield from ((record.key, record) for record in (*invited.values(), *raters.values()))

    own = Assignment.objects.filter(subject__assessment=assessment, group=SELF)
    selves = {subject: raters.get(rater) for subject, rater in own.values_list("subject", "rater")}
    for pk, name in assessment.subjects.filter(by_link=False).values_list("pk", "name"):
        record = Record("subject", pk, name, "")
        yield (selves.get(pk) or record).key, record

    learners = set(learners_of(assessment).values_list("pk", flat=True))
    known = assessment.responses.exclude(name="", email="", invitation=None)
    rows = known.values_list("pk", "name", "email", "invitation", "submitted_at")
    for pk, name, email, invitation, sent in rows:
        unsent: Sort = "study record" if pk in learners else "unfinished response"
        record = Record("response" if sent else unsent, pk, name, email)
        yield invited.get(invitation, record).key, record


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)


def _has_all(text: str, words: list[str]) -> bool:
    searchable = _searchable(text)
    return all(word in searchable for word in words)


def _searchable(text: str) -> str:
    """Without capitals or accents, which the person who searches may not know."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFD", fold(text))
    return "".join(part for part in parts if not unicodedata.combining(part))
