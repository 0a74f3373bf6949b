import io
import re
from dataclasses import replace
from datetime import timedelta

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pypdf import PdfReader

from assessments.models import Delivery, OptOut
from assessments.personal_data.people import erase_people
from assessments.sharing.rounds import start_round
from config.limits import rates
from config.settings.outbound import read_networks, read_smtp
from tests.support.exams import exam, set_link, start
from tests.support.languages import BILINGUAL
from tests.support.plans import SLEEP, published, stored
from tests.support.programs import free_port
from tests.support.receivers import MailServer, body_of
from tests.support.respondent import Respondent, text_of

ANSWERS = {"q1": "Often", "q2": "Never", "q3": "Sometimes"}
PEOPLE = "Pupil One, one@example.org\nPupil Two, two@example.org\nPupil Three"
ASKS_ADDRESS = "contact: {email: optional}"


@pytest.fixture
def act(as_author):
    def post(name, assessment, **data):
        return text_of(as_author.post(reverse(name, args=[assessment.pk]), data, follow=True))

    return post


@pytest.fixture
def listed(author, act):
    def publish(*parts, people=PEOPLE):
        assessment = published(author, *parts or [SLEEP])
        act("invitations", assessment, text=people)
        return assessment

    return publish


def link_in(letter):
    return re.search(r"http\S+", body_of(letter))[0]


def button_for_one(client, assessment):
    page = client.get(reverse("email-links", args=[assessment.pk]))
    return re.search(r'form="send"\s+name="who"\s+value="(.+?)"', page.text)[1]


def test_each_is_invited_once_and_only_the_silent_are_reminded(listed, act, smtp, clock):
    assessment = listed()
    set_link(assessment, closes_at=timezone.now() + timedelta(days=5))
    page = act("email-links", assessment, who="invite", note="It takes\r\ntwo minutes.")
    assert "Sending 2 emails." in page
    assert "1 person has no address" in page
    act("email-links", assessment, who="invite")
    clock.work()
    assert sorted(smtp.recipients) == ["one@example.org", "two@example.org"]
    first = smtp.letters[smtp.recipients.index("one@example.org")]
    assert first["Subject"] == "Invitation: Sleep check"
    assert first["Reply-To"] == "author@example.org"
    assert "One,\n\nauthor@example.org invites you to take part.\n\nIt takes\ntwo" in body_of(first)
    assert re.search(r"It closes on .*\(Europe/Madrid\)", body_of(first))
    Respondent(link_in(first)).send(**ANSWERS)
    assert assessment.responses.get().name == "Pupil One"

    assert "Sending" not in act("email-links", assessment, who="remind")
    clock.work(hours=13)
    act("email-links", assessment, who="remind")
    clock.work()
    assert smtp.recipients[2:] == ["two@example.org"]
    assert smtp.letters[2]["Subject"] == "Reminder: Sleep check"


def test_someone_who_answers_meanwhile_is_not_reminded(listed, act, as_author, smtp, clock):
    assessment = listed(people="one@example.org")
    act("email-links", assessment, who="invite")
    clock.work()
    act("email-links", assessment, who=button_for_one(as_author, assessment))
    assert Delivery.objects.filter(kind="reminder").count() == 1
    Respondent(link_in(smtp.letters[0])).send(**ANSWERS)
    clock.work()
    assert len(smtp.letters) == 1


def test_one_persons_button_sends_once_however_often_it_is_posted(
    listed, act, as_author, smtp, clock
):
    assessment = listed(people="one@example.org")
    for _ in range(2):
        who = button_for_one(as_author, assessment)
        for _ in range(2):
            act("email-links", assessment, who=who)
            clock.work()
    assert [letter["Subject"].split(":")[0] for letter in smtp.letters] == [
        "Invitation",
        "Reminder",
    ]


@pytest.mark.once
def test_a_domain_is_never_respelled_as_someone_elses(listed, act, smtp, clock):
    act("email-links", listed(people="one@straße.example\ntwo@bücher.example"), who="invite")
    clock.work()
    assert smtp.recipients == ["two@xn--bcher-kva.example"]


def test_a_rater_gets_one_email_for_all_whom_they_still_have_to_rate(author, act, smtp, clock):
    plan = SLEEP.replace("planType: assessment", "planType: report")
    assessment = published(author, plan)
    lines = [f"Person {name},Rater One,rater@example.org,peer" for name in ("One", "Two")]
    act("raters", assessment, text="\n".join(["subject,rater,email,group", *lines]))
    act("email-links", assessment, who="invite")
    clock.work()
    rater = assessment.raters.get()
    assert "• Person One\n• Person Two" in body_of(smtp.letters[0])
    assert link_in(smtp.letters[0]) == rater.url
    Respondent(rater.assignments.first().get_absolute_url()).send(**ANSWERS)
    clock.work(hours=13)
    act("email-links", assessment, who="remind")
    clock.work()
    assert "rate:\n• Person Two\n" in body_of(smtp.letters[1])
    assessment.subjects.update(closed_under=assessment.live)
    clock.work(hours=13)
    assert not re.search("Answered|Sending", act("email-links", assessment, who="remind"))


@pytest.mark.once
def test_an_invitation_speaks_the_plans_language(listed, act, smtp, clock):
    act("email-links", listed(SLEEP, "language: ar"), who="invite")
    clock.work()
    assert smtp.letters[0]["Subject"] == "دعوة: Sleep check"
    assert '<html lang="ar" dir="rtl">' in body_of(smtp.letters[0], "html")


def test_text_stays_text_in_headers_and_bodies(author, listed, act, smtp, clock):
    author.name = 'Dr "É", <boss@example.org>\r\nBcc: spy@example.org'
    author.save()
    title = "<i>A</i> & =?utf-8?q?x=0ABcc:_spy@example.org?= {{ 1 }}"
    assessment = listed(SLEEP.replace("Sleep check", f'"{title}"'), people="one@example.org")
    assessment.invitations.update(name="<b>One</b>")
    act(
        "email-links",
        assessment,
        who="invite",
        note="<a href=x>y</a>\n.\nRCPT TO:<spy@example.org>",
    )
    clock.work()
    [letter] = smtp.letters
    assert (smtp.recipients, letter["Bcc"]) == (["one@example.org"], None)
    [sender] = letter["From"].addresses
    assert sender.addr_spec == "forms@example.org"
    assert sender.display_name == author.name.replace("\r\n", " ")
    assert letter["Subject"] == "Invitation: " + title.replace("=?", "= ?")
    assert f"{title}\n\nHello <b>One</b>," in body_of(letter)
    assert "<a href=x>y</a>\n.\nRCPT" in body_of(letter)
    assert not re.search("<i>|<b>|href=x>", body_of(letter, "html"))


def test_without_a_mail_server_there_are_links_to_copy(listed, act, as_author):
    assessment = listed()
    page = as_author.get(reverse("invitations", args=[assessment.pk]))
    assert "copy each link" in page.text
    assert assessment.invitations.first().url in page.text
    assert "Email is not set up here" in act("email-links", assessment, who="invite")
    set_link(assessment, emails_author=True, emails_reports=True)
    Respondent(assessment.invitations.first().url).send(**ANSWERS)
    assert assessment.responses.completed().exists()
    assert not Delivery.objects.exists()


def test_no_link_is_emailed_that_would_not_open(author, listed, act, smtp):
    draft, closed = stored(author, SLEEP).assessment, listed()
    draft.invitations.create(email="one@example.org")
    set_link(closed, closed=True)
    assert "Publish it first" in act("email-links", draft, who="invite")
    assert "It is closed" in act("email-links", closed, who="invite")
    assert not Delivery.objects.exists()


def test_a_respondent_is_told_of_their_report_and_gets_it(author, act, smtp, clock):
    assessment = published(author, SLEEP, ASKS_ADDRESS)
    assert "will be emailed" not in Respondent(assessment.share_url).text
    act("delivery-emails", assessment, emails_reports="on")
    assert "Your result will be emailed" in Respondent(assessment.share_url).text
    Respondent(assessment.share_url).send(**ANSWERS)
    Respondent(assessment.share_url).send(**ANSWERS, email="one@example.org")
    clock.work()
    [letter] = smtp.letters
    [pdf] = letter.iter_attachments()
    assert pdf.get_filename() == "Sleep check.pdf"
    assert "Rested" in "".join(
        p.extract_text() for p in PdfReader(io.BytesIO(pdf.get_content())).pages
    )
    assert "Rested" in Respondent(link_in(letter)).text


def test_withheld_marks_are_not_emailed(author, smtp, clock):
    assessment = exam(author, "release: author", ASKS_ADDRESS)
    set_link(assessment, emails_reports=True)
    start(assessment.share_url, email="one@example.org").send(go="finish")
    clock.work()
    [letter] = smtp.letters
    assert list(letter.iter_attachments()) == []
    assert "attached" not in body_of(letter)
    assert "once they are released" in Respondent(link_in(letter)).text


def test_a_link_cannot_be_used_to_flood_an_address(author, smtp):
    assessment = published(author, SLEEP, ASKS_ADDRESS)
    set_link(assessment, emails_reports=True)
    for _ in range(7):
        Respondent(assessment.share_url).send(**ANSWERS, email="one@example.org")
    assert (assessment.responses.completed().count(), Delivery.objects.count()) == (7, 5)


def test_a_class_that_hands_in_together_makes_two_notices(author, act, smtp, clock):
    assessment = published(author, SLEEP)
    act("delivery-emails", assessment, emails_author="on")
    for _ in range(4):
        Respondent(assessment.share_url).send(**ANSWERS)
        clock.work()
    clock.work(minutes=16)
    assert smtp.recipients == [author.email] * 2
    subjects = [letter["Subject"] for letter in smtp.letters]
    assert subjects == ["1 new response: Sleep check", "3 new responses: Sleep check"]
    assert link_in(smtp.letters[1]).endswith(reverse("results", args=[assessment.pk]))


def test_each_refusal_is_explained_and_stops_nobody_else(listed, act, smtp, clock):
    assessment = listed(
        people="gone@example.org\nbusy@example.org\nzoë@example.org\nok@example.org"
    )
    smtp.refusals = {"gone@example.org": "550 No such user", "busy@example.org": "451 Later"}
    act("email-links", assessment, who="invite")
    clock.work()
    assert "ok@example.org" in smtp.recipients
    page = act("email-links", assessment)
    assert "refused this address: “550 No such user”. Not delivered" in page
    assert "an address of this form. Not delivered" in page
    smtp.refusals = {}
    clock.work(minutes=2)
    assert smtp.recipients == ["ok@example.org", "busy@example.org"]
    act("email-links", assessment, who="invite")
    act("delivery-again", assessment)
    clock.work()
    assert smtp.recipients[2:] == ["gone@example.org"]


def test_email_waits_for_a_server_that_is_down(listed, act, smtp, settings, clock):
    settings.EMAIL_PORT = free_port()
    act("email-links", listed(people="one@example.org"), who="invite")
    clock.work()
    assert Delivery.objects.get().outcome == "The mail server could not be reached."
    settings.EMAIL_PORT = smtp.port
    clock.work(minutes=2)
    assert smtp.recipients == ["one@example.org"]


@pytest.mark.once
@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_it_signs_in_over_tls_and_stops_at_a_wrong_password(
    listed, act, use_smtp, tls, settings, clock, caplog
):
    sessions = set()

    def check(server, session, envelope, mechanism, given):
        sessions.add(session)
        return AuthResult(success=given.password == b"right-password", handled=False)

    assessment = listed()
    with MailServer(tls_context=tls, require_starttls=True, authenticator=check) as server:
        use_smtp(server)
        settings.EMAIL_USE_TLS, settings.EMAIL_HOST_USER = True, "forms"
        settings.EMAIL_HOST_PASSWORD = "wrong-password"
        act("email-links", assessment, who="invite")
        clock.work(hours=1)
        assert len(sessions) == 1
        assert act("email-links", assessment).count("sign-in: “535 5.7.8 Authentication cred") == 2
        settings.EMAIL_HOST_PASSWORD = "right-password"
        act("delivery-again", assessment)
        act("email-test", assessment)
        clock.work()
    assert sorted(server.recipients) == ["author@example.org", "one@example.org", "two@example.org"]
    assert "-password" not in caplog.text


@pytest.mark.once
def test_settings_choose_encryption_and_name_their_mistakes():
    def read(host="smtp.example.org", **more):
        given = {"HOST": host, "USER": "forms@example.org"} | more
        smtp = read_smtp({f"FORMWRIGHT_SMTP_{name}": value for name, value in given.items()})
        return smtp.security, smtp.port

    assert read() == ("starttls", 587)
    assert read(PORT="465") == read(SECURITY="TLS") == ("tls", 465)
    assert read("localhost") == ("none", 25)
    for name, wrong in {
        "SMTP_HOST": {"host": "smtp.example.org:587"},
        "SMTP_PORT": {"PORT": "smtp"},
        "SMTP_SECURITY": {"SECURITY": "yes"},
        "EMAIL_FROM": {"USER": "apikey"},
        "SMTP_USER": {"USER": "zoë@example.org"},
        "SMTP_PASSWORD": {"PASSWORD": "contraseña"},
    }.items():
        with pytest.raises(ImproperlyConfigured, match=name):
            read(**wrong)
    with pytest.raises(ImproperlyConfigured, match="WEBHOOK_NETWORKS"):
        read_networks({"FORMWRIGHT_WEBHOOK_NETWORKS": "yes"})


def test_each_round_invites_afresh_and_drops_what_was_waiting(listed, act, smtp, clock):
    assessment = listed()
    act("email-links", assessment, who="invite")
    clock.work()
    Respondent(link_in(smtp.letters[0])).send(**ANSWERS)
    clock.work(days=1)
    act("email-links", assessment, who="remind")
    start_round(assessment)
    assert "Sending 2 emails" in act("email-links", assessment, who="invite")
    clock.work()
    assert [letter["Subject"][:10] for letter in smtp.letters] == ["Invitation"] * 4


def test_a_report_is_emailed_in_the_language_that_it_was_answered_in(author, smtp, clock):
    assessment = published(author, BILINGUAL, ASKS_ADDRESS)
    set_link(assessment, emails_reports=True)
    person = Respondent(assessment.share_url + "?lang=de")
    person.send(q1="Oft", q2="Nie", q3="Nie", email="one@example.org")
    clock.work()
    [letter] = smtp.letters
    assert letter["Subject"] == "Ihr Ergebnis: Schlaf-Check"
    assert [pdf.get_filename() for pdf in letter.iter_attachments()] == ["Schlaf-Check.pdf"]


def test_people_are_invited_in_the_language_that_they_are_listed_with(listed, act, smtp, clock):
    languages = ["Deutsch", "de-AT", "Elvish", "French", ""]
    lines = (f"p{n}@example.org,{language}" for n, language in enumerate(languages))
    act(
        "email-links", listed(BILINGUAL, people="\n".join(["Email,Language", *lines])), who="invite"
    )
    clock.work()
    letters = sorted(smtp.letters, key=lambda letter: str(letter["To"]))
    subjects = ["Einladung: Schlaf-Check"] * 2 + ["Invitation: Sleep check"] * 3
    assert [letter["Subject"] for letter in letters] == subjects
    assert "Ich wache zur selben Zeit auf." in Respondent(link_in(letters[1])).text


@pytest.fixture
def secure_smtp(use_smtp, tls, settings):
    """It needs STARTTLS and a sign-in, which it answers with its `refusal` if it has one."""

    def check(*_):
        return AuthResult(success=not server.refusal, handled=False, message=server.refusal)

    settings.EMAIL_USE_TLS, settings.EMAIL_HOST_USER = True, "forms"
    settings.EMAIL_HOST_PASSWORD = "right-password"
    options = {"require_starttls": True, "auth_required": True, "authenticator": check}
    with MailServer(tls_context=tls, **options) as server:
        server.refusal = None
        yield use_smtp(server)


@pytest.mark.once
@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(
    ("refusal", "state", "words"),
    [
        ("534 5.7.9 App password required", "failed", "sign-in: “534 5.7.9 App password required”"),
        ("535 5.7.139 Basic authentication is disabled", "failed", "not allow signing in by pass"),
        ("535 Not right-password", "failed", "“535 Not …”"),
        ("454 4.7.0 Too many login attempts", "waiting", "attempts”. Sending is paused"),
    ],
)
def test_a_refused_sign_in_gives_the_servers_reason(
    listed, act, secure_smtp, clock, refusal, state, words
):
    assessment, secure_smtp.refusal = listed(), refusal
    act("email-links", assessment, who="invite")
    clock.work()
    assert [(d.state, words in d.outcome) for d in Delivery.objects.all()] == [(state, True)] * 2


@pytest.mark.once
def test_a_certificate_that_is_not_trusted_is_named(listed, act, secure_smtp, clock, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    act("email-links", listed(people="one@example.org"), who="invite")
    clock.work()
    assert "certificate was not accepted: “self" in Delivery.objects.get().outcome


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(
    "refusal",
    [
        "550 5.4.5 Daily user sending limit exceeded.",
        "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException",
    ],
)
def test_a_daily_limit_pauses_the_rest_for_as_long_as_it_lasts(
    listed, act, secure_smtp, clock, refusal
):
    everyone = [f"pupil{number}@example.org" for number in range(5)]
    assessment = listed(people="\n".join(everyone))
    secure_smtp.allowance, secure_smtp.over_limit = 2, refusal
    act("email-links", assessment, who="invite")
    for _ in range(10):
        clock.work(minutes=61)
    assert (len(secure_smtp.letters), secure_smtp.turned_away) == (2, 10)
    assert act("email-links", assessment).count("every hour. Will try again") == 3
    secure_smtp.allowance = None
    clock.work(minutes=61)
    assert sorted(secure_smtp.recipients) == everyone


def test_a_full_mailbox_pauses_nobody_else(listed, act, smtp, clock):
    smtp.refusals = {"one@example.org": "552 5.2.2 Mailbox quota exceeded"}
    act("email-links", listed(), who="invite")
    clock.work()
    assert smtp.recipients == ["two@example.org"]


def opt_out_path(letter):
    link = re.fullmatch(r"<(\S+)>", letter["List-Unsubscribe"].strip())[1]
    assert link in body_of(letter)
    assert f'href="{link}"' in body_of(letter, "html")
    return link[link.index("/i/") :]


def test_one_click_stops_reminders_and_later_invitations(
    listed, act, as_author, smtp, clock, settings
):
    assessment = listed(people="Pupil One, one@example.org")
    act("email-links", assessment, who="invite")
    settings.BASE_URL = "https://forms.example.org"
    clock.work()
    [letter], stranger = smtp.letters, Client(enforce_csrf_checks=True)
    path = opt_out_path(letter)
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert assessment.invitations.get().token not in path
    assert "Stop these emails" in stranger.get(path).text
    assert stranger.post(path.replace("/stop/", "x/stop/")).status_code == 404
    assert not OptOut.objects.exists()

    act("email-links", assessment, who=button_for_one(as_author, assessment))
    for _ in range(2):
        reply = stranger.post(path, {"List-Unsubscribe": "One-Click"})
        assert (reply.status_code, "no more invitations" in reply.text) == (200, True)
    clock.work(days=1)
    start_round(assessment)
    page = act("email-links", assessment, who="invite")
    clock.work()
    assert len(smtp.letters) == 1
    assert "Pupil One one@example.org Opted out" in page

    stranger.post(path, {"undo": ""})
    assert "Sending 1 email" in act("email-links", assessment, who="invite")


def test_opting_out_outlasts_a_new_list_but_not_erasure(listed, act, client, smtp, clock):
    assessment, other = (listed(people="one@example.org") for _ in range(2))
    act("email-links", assessment, who="invite")
    clock.work()
    client.post(opt_out_path(smtp.letters[0]))
    assessment.invitations.all().delete()
    act("invitations", assessment, text="One@example.org")
    assert "1 person has opted out" in act("email-links", assessment, who="invite")
    assert not assessment.deliveries.exists()
    assert "Sending 1 email" in act("email-links", other, who="invite")
    erase_people(assessment, ["address:one@example.org"])
    assert not OptOut.objects.exists()


def test_siblings_are_told_that_they_opt_out_together(listed, act, client, smtp, clock):
    people = "Child One, home@example.org\nChild Two, home@example.org\nPupil, own@example.org"
    act("email-links", listed(people=people), who="invite")
    clock.work()
    pages = [client.get(opt_out_path(letter)).text for letter in smtp.letters]
    assert ["everyone who is invited" in page for page in pages] == [True, True, False]


def test_a_rater_opts_out_in_the_plans_language(author, act, client, smtp, clock):
    plan = SLEEP.replace("planType: assessment", "planType: report")
    assessment = published(author, plan, "language: de")
    act("raters", assessment, text="subject,rater,email,group\nOne,Two,two@example.org,peer")
    act("email-links", assessment, who="invite")
    clock.work()
    assert "Diese E-Mails abbestellen" in body_of(smtp.letters[0])
    assert "keine Einladungen" in client.post(opt_out_path(smtp.letters[0])).text
    assert "Opted out" in act("email-links", assessment)


def test_an_open_link_mails_only_so_many_addresses_a_day(listed, act, smtp, clock, monkeypatch):
    def answer(number):
        Respondent(assessment.share_url).send(**ANSWERS, email=f"typed{number}@example.org")

    monkeypatch.setattr(rates, "RESULT_EMAILS", replace(rates.RESULT_EMAILS, most=2))
    assessment = listed(SLEEP, ASKS_ADDRESS, people="one@example.org")
    set_link(assessment, emails_reports=True, access="open")
    for number in range(3):
        answer(number)
    Respondent(assessment.invitations.get().url).send(**ANSWERS)
    clock.work()
    assert sorted(smtp.recipients) == ["one@example.org", *(f"typed{n}@example.org" for n in "01")]
    assert "only 2 results go to" in Delivery.objects.get(state="failed").outcome
    clock.work(days=1)
    answer(3)
    act("delivery-again", assessment)
    clock.work()
    assert sorted(smtp.recipients[3:]) == ["typed2@example.org", "typed3@example.org"]


def test_share_says_whose_result_is_emailed(author, listed, as_author, smtp):
    def says(assessment):
        set_link(assessment, emails_reports=True)
        return text_of(as_author.get(reverse("share", args=[assessment.pk])))

    assert "No result is emailed" in says(published(author, SLEEP))
    assert "No result is emailed" in says(listed(SLEEP, "anonymous: true"))
    assert "emailed to those who were invited" in says(listed())
    assert "emailed to the address that they give" in says(published(author, SLEEP, ASKS_ADDRESS))


def test_an_opt_out_link_outlasts_its_invitation(listed, act, as_author, client, smtp, clock):
    assessment = listed(people="one@example.org")
    act("email-links", assessment, who="invite")
    clock.work()
    invitation = assessment.invitations.get()
    as_author.post(reverse("invitation-withdraw", args=[assessment.pk, invitation.pk]))
    assert not assessment.deliveries.exists()
    assert "no more invitations" in client.post(opt_out_path(smtp.letters[0])).text
    act("invitations", assessment, text="one@example.org")
    assert "1 person has opted out" in act("email-links", assessment, who="invite")


def test_nobody_is_promised_an_email_that_is_held_back(author, act, smtp, clock, monkeypatch):
    monkeypatch.setattr(rates, "RESULT_EMAILS", rates.Rate("result emails", 1, 24 * 60))
    assessment = published(author, SLEEP, ASKS_ADDRESS)
    act("delivery-emails", assessment, emails_reports="on")
    first, second = (Respondent(assessment.share_url) for _ in range(2))
    assert "will be emailed" in second.text
    assert "could not be emailed" not in first.send(**ANSWERS, email="one@example.org").text
    assert "could not be emailed" in second.send(**ANSWERS, email="two@example.org").text
    assert "will be emailed" not in Respondent(assessment.share_url).text
    invited = assessment.invitations.create(email="three@example.org")
    assert "will be emailed" in Respondent(invited.url).text
    act("delivery-again", assessment)
    assert "could not be emailed" not in second.open(second.path).text
    clock.work(days=1, minutes=1)
    assert "will be emailed" in Respondent(assessment.share_url).text
