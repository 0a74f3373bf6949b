from datetime import UTC, date, datetime

import pytest

from planner.checks import check
from planner.checks.proposals import proposals_in
from planner.planning.planner import plan_request
from planner.planning.request import read_request
from planner.skills.promises import no_promises
from tests.planner.test_build import OUTLINE, build
from tests.support.plans import SLEEP, current, draft_of, edit, stored

EXAM = "planType: exam\ndescription: T\nquestions: [{text: T, type: truefalse, answer: true}]"
WEDNESDAY = date(2030, 5, 15)


@pytest.mark.parametrize(
    ("note", "labels"),
    [
        ("Pass mark 70", ["Set the pass mark to 70%"]),
        ("They need 60% to pass, in 20 minutes", ["Set the pass mark to 60%", "Allow 20 minutes"]),
        ("One attempt each", ["Limit the attempts to 1"]),
        ("close on Friday", ["Close on Friday 17 May at 23:59"]),
        ("Closes Wednesday at 5pm", ["Close on Wednesday 22 May at 17:00"]),
        ("open on 3rd March", ["Open on Monday 3 March at 09:00"]),
        ("Only the first 30 responses", ["Take 30 responses at most"]),
        ("pass mark 7 out of 10", []),
        ("It is not anonymous", []),
        ("Do not make the answers anonymous", []),
        ("It shouldn’t ever be kept anonymous", []),
        ("No anonymous answers", []),
        ("Not too long, and anonymous", ["Make it anonymous"]),
        ("No more than 2 attempts", ["Limit the attempts to 2"]),
        ("From 1 mark until 5 marks each", []),
        ("Due Sept 3", ["Close on Tuesday 3 September at 23:59"]),
        ("2 minutes per question on a 45 minute film, such as mean and median", []),
        ("close on 31 February", []),
    ],
)
def test_settings_are_read_from_words(note, labels):
    assert [p.label for p in proposals_in(note, draft_of(EXAM), WEDNESDAY)] == labels


def test_a_note_to_code_is_offered_as_a_setting_or_flagged_as_unused(author):
    plan = stored(author, EXAM)
    offered, unused = check(edit(plan, "task", id="scale", set={"notes": "Pass mark 70. Be kind."}))
    assert unused.message == "“Be kind” is not used: Scoring follows settings, not notes."
    draft = edit(plan, **offered.fix.edit)
    assert (draft.settings.exam.pass_mark, draft.task("scale").notes) == (70, "Be kind.")


def test_settings_in_a_request_are_applied_and_said():
    text = (
        "An anonymous quiz covering rivers, 5 questions, pass mark 60, 15 minutes. Look: deep green"
    )
    planned = plan_request(read_request(text), None)
    settings = planned.draft.settings
    assert (settings.exam.pass_mark, settings.exam.minutes, settings.keeps_no_identity) == (
        60,
        15,
        True,
    )
    assert planned.draft.look.words == "deep green"
    assert "Because you wrote “pass mark 60”: Set the pass mark to 60%." in planned.notices


def test_a_model_reads_a_new_look_once(author, model):
    plan = stored(author, SLEEP, "intro: Hello.\nclosing: Goodbye.")
    build(plan)
    assert model.calls("Pages") == []
    edit(plan, "look", set={"words": "like the sea at night"})
    build(plan)
    edit(plan, "look", set={"theme": "Noir"})
    build(plan)
    draft = current(plan)
    assert (draft.look.tint, draft.text("intro"), len(model.calls("Pages"))) == (
        "#1d3f8f",
        "Hello.",
        1,
    )


def test_a_reply_in_the_wrong_language_is_sent_back(author, model):
    plan = stored(author, OUTLINE, "language: de")
    assert build(plan) == "needs_you"
    assert "This is not in German." in plan.steps.get(key="connect").message
    assert current(plan).passages == ()


def test_a_lone_topic_is_named_for_the_subject():
    text = "A 15 minute timed quiz on the Romans for my Year 7 class, 6 questions, one attempt each"
    draft = plan_request(read_request(text), None).draft
    assert [(d.name, d.count) for d in draft.dimensions] == [("The Romans", 6)]
    assert draft.settings.exam.attempts == 1


def test_friday_is_the_authors_own(author, as_author, monkeypatch):
    author.time_zone = "America/Los_Angeles"
    author.save()
    thursday_evening = datetime(2030, 5, 17, 2, tzinfo=UTC)
    monkeypatch.setattr("django.utils.timezone.now", lambda: thursday_evening)
    as_author.force_login(author)
    plan = stored(author, EXAM)
    edit(plan, "task", id="share", set={"notes": "Close on Friday"})
    assert "Close on Friday 17 May" in as_author.get(f"/plans/{plan.pk}/").content.decode()


@pytest.mark.parametrize(
    ("note", "leans"),
    [
        ("Use the areas that the step before set out.", True),
        ("Follow whatever the previous step came up with.", True),
        ("Reuse the dimensions from the first task.", True),
        ("Describe the levels that step 2 defined.", True),
        ("Keep to the questions written in an earlier stage.", True),
        ("Suggest a first step for each reader.", False),
        ("For low scores, suggest a gentle first step.", False),
        ("Ask questions about the last stage of the project.", False),
        ("Ask about step 3 of our onboarding questions.", False),
    ],
)
def test_a_note_that_leans_on_another_step_is_an_error_in_any_words(note, leans):
    draft = draft_of(SLEEP).but(tasks=[{"id": "report", "notes": note}])
    assert any("cannot see any other step" in f.message for f in check(draft)) == leans


@pytest.mark.parametrize(
    ("words", "settings", "promise"),
    [
        ("It takes 10-15 minutes.", "", "how long it takes"),
        ("Dura unos diez minutos.", "", "how long it takes"),
        ("Your responses will remain confidential.", "anonymous: true", "privacy"),
        ("Ihre Antworten sind anonym.", "", "anonymity"),
        ("Your answers are anonymous.", "anonymous: true", None),
        ("You will get a certificate.", "", "a certificate"),
        ("We will contact you soon.", "", "a reward or a reply"),
        ("You will receive a personal report.", "", None),
        ("Take a few minutes to reflect.", "", None),
    ],
)
def test_a_cover_promises_only_what_the_settings_keep(words, settings, promise):
    problems = no_promises(draft_of(SLEEP, settings), "")(words)
    assert [problem.partition("about ")[2] for problem in problems] == [
        f"{promise}. Leave it out."
    ] * bool(promise)
    assert no_promises(draft_of(SLEEP, settings), f"Say this: {words}")(words) == []


def test_a_cover_may_name_its_own_subject_but_not_claim_anonymity_from_it():
    draft = draft_of(SLEEP, "contact: {name: required}").but(title="Anonymous Nobel prize quiz")
    assert no_promises(draft, "")("See what you know of the Nobel prize.") == []
    assert no_promises(draft, "")("This quiz is anonymous.")
