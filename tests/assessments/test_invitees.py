"""Who in a list gets a link, and what an anonymous link says of its person."""

import pytest

from assessments.delivery.inviting import recipients_of
from assessments.delivery.opting_out import digest_of
from assessments.flows.letters import invitation_words
from assessments.models import Invitation, Response
from assessments.personal_data.people import erase_people, find_people
from assessments.publishing import live_document
from assessments.sharing.invitations import invite
from assessments.sharing.people import read_people
from assessments.views.respondent.attempts import FINISHING
from tests.support.plans import SLEEP, published
from tests.support.respondent import Respondent, text_of

GOOD = {"q1": "Often", "q2": "Never", "q3": "Sometimes"}


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("Pupil One, home@example.org\nPupil Two, home@example.org", 2),
        ("Pupil One\nPupil One", 2),
        ("Name,Class\nPupil One,7A\nPupil One,7A\nPupil One,7B", 3),
        ("ID,Email\n1,home@example.org\n2,home@example.org", 2),
        ("Pupil One, a@example.org\npupil one, A@example.org", 1),
        ("a@example.org\na@example.org", 1),
        ("ID,Name\n1,Pupil One\n1,Pupil One", 1),
    ],
)
def test_each_person_gets_one_link_however_often_the_list_is_pasted(author, text, links):
    assessment, people = published(author, SLEEP), read_people(text)
    assert [invite(assessment, each) for each in (people, people, people[::-1])] == [links, 0, 0]


def test_a_later_list_adds_only_the_sibling(author):
    assessment = published(author, SLEEP)
    lists = ["{}", "Pupil One, {}", "Pupil Two, {}", '"One, Pupil" <{}>', "{}"]
    added = [invite(assessment, read_people(text.format("home@example.org"))) for text in lists]
    assert added == [1, 0, 1, 0, 0]
    assert [each.name for each in assessment.invitations.all()] == ["Pupil One", "Pupil Two"]


@pytest.mark.parametrize(
    "line",
    [
        "Pupil One\ta@example.org\tSales",
        "Pupil One\tSales\ta@example.org",
        "Pupil\tOne\ta@example.org\tSales",
        "Number\tOne\tSales",
        "a@example.org, Pupil One, Sales, 15 minutes",
        "Pupil One <a@example.org>, Sales",
    ],
)
def test_a_further_column_does_not_join_the_name(author, as_author, line):
    url = f"/plans/{published(author, SLEEP).pk}/invitations/"
    assert "was left out (“Sales”)" in text_of(as_author.post(url, {"text": line}, follow=True))
    assert Invitation.objects.get().name in ("Pupil One", "Number One")


@pytest.fixture
def anonymous(author):
    assessment = published(author, SLEEP, "anonymous: true\nshare: {access: invitation}")
    assessment.invitations.create(name="Pupil One", email="a@example.org")
    return assessment


def begin(assessment):
    person = Respondent(assessment.invitations.get().url)
    return person.open(person.save(q1="Often")["url"])


def test_someone_who_only_began_is_still_awaited(anonymous, as_author):
    person = begin(anonymous)
    [recipient] = recipients_of(anonymous)
    assert (recipient.answered, recipient.can_email) == (False, True)
    words = invitation_words(recipient.person, live_document(anonymous), "", reminder=True)
    assert any("already finished" in paragraph for paragraph in words.paragraphs)
    page = as_author.get(f"/plans/{anonymous.pk}/invitations/")
    assert "Begun" in text_of(page)
    assert "begun are kept" in page.text
    assert "will be lost" not in page.text

    person.send(**GOOD)
    [recipient] = recipients_of(anonymous)
    assert (recipient.answered, recipient.can_email) == (True, False)
    assert Response.objects.get().invitation is None
    assert not person.client.cookies[FINISHING].value


def test_answering_at_one_go_needs_no_cookie_and_beginning_again_undoes_nothing(anonymous):
    Respondent(anonymous.invitations.get().url, cookies=False).send(**GOOD)
    assert Invitation.objects.get().has_answered
    begin(anonymous)
    assert Invitation.objects.get().has_answered


def test_finishing_elsewhere_is_learnt_when_the_first_browser_comes_back(anonymous):
    person = begin(anonymous)
    elsewhere = Respondent(person.path)
    elsewhere.client.cookies[FINISHING] = str(Invitation.objects.get().pk)
    elsewhere.send(**GOOD)
    assert Invitation.objects.get().only_begun
    person.open(Invitation.objects.get().url)
    assert Invitation.objects.get().has_answered


def test_a_corrected_name_can_be_declared_the_same_person(author, as_author):
    assessment = published(author, SLEEP)
    url = f"/plans/{assessment.pk}/invitations/"
    as_author.post(url, {"text": "Pupil Oen, a@example.org"}, follow=True)
    first = Invitation.objects.get()
    Respondent(first.url).send(**GOOD)
    listed = {"text": "Name,Email,Class\nPupil One,a@example.org,7A"}
    assert "Pupil One has the address of" in text_of(as_author.post(url, listed, follow=True))
    second = Invitation.objects.last()
    refused = as_author.post(f"{url}{first.pk}/correct/", {"name": "X", "same_as": second.pk})
    assert "This link has been used" in text_of(refused)
    as_author.post(f"{url}{second.pk}/correct/", {"name": "Pupil One", "same_as": first.pk})
    kept = Invitation.objects.get()
    assert (kept.token, kept.name, kept.group.name, kept.uses) == (
        first.token,
        "Pupil One",
        "7A",
        1,
    )
    assert Response.objects.get().name == "Pupil One"
    assert "Made 0 personal links" in text_of(as_author.post(url, listed, follow=True))


def test_a_name_is_corrected_in_place(author, as_author):
    invitation = published(author, SLEEP).invitations.create(name="Pupil Oen")
    url = f"/plans/{invitation.assessment_id}/invitations/{invitation.pk}/correct/"
    assert "same person" not in text_of(as_author.get(url))
    assert "Give a name" in text_of(as_author.post(url, {"name": " "}))
    as_author.post(url, {"name": "Pupil One"})
    assert Invitation.objects.get(token=invitation.token).name == "Pupil One"


def test_erasing_one_sibling_leaves_the_other(author):
    assessment = published(author, SLEEP)
    invite(assessment, read_people("Pupil One, home@example.org\nPupil Two, home@example.org"))
    for invitation in assessment.invitations.all():
        Respondent(invitation.url).send(**GOOD)
        assessment.deliveries.create(invitation=invitation, address=invitation.email)
    assessment.opt_outs.create(digest=digest_of(assessment, "home@example.org"))
    assert len(find_people(assessment, "home")) == 2
    [one] = find_people(assessment, "pupil one")
    erase_people(assessment, [one.key])
    assert (Invitation.objects.get().name, Response.objects.get().name) == ("Pupil Two",) * 2
    assert (assessment.deliveries.count(), assessment.opt_outs.count()) == (1, 1)
    erase_people(assessment, [person.key for person in find_people(assessment, "home")])
    assert (Response.objects.count(), assessment.opt_outs.count()) == (0, 0)
