"""Running a rating again, and narrowing its summary."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from assessments.delivery.inviting import recipients_of
from assessments.models import Rater, Rating, Subject
from assessments.personal_data.people import erase_people
from assessments.retention import erase_before
from assessments.sharing.rounds import RoundRefused, start_round, undo_start
from tests.support.plans import published
from tests.support.ratings import ANSWERS, PLAN, Run, pdf_text, several
from tests.support.respondent import Respondent, text_of

PEERS = several("peer", 3)


@pytest.fixture
def run(author, as_author):
    return Run(as_author, published(author, PLAN))


@pytest.fixture
def again(run):
    """Person One was given 1 for clarity, and the second round is open."""
    run.invite(peer=3)
    run.rate("Person One", *PEERS, q1="Never")
    run.act("release")
    start_round(run.assessment, "Autumn")
    return run


def summary(run, **query):
    return text_of(run.get("ratings-together", **query))


def test_the_same_raters_are_asked_again_at_the_same_links(again):
    assert "0 of 1 done Person One Start" in Respondent(Rater.objects.get(name="peer 0").url).text
    assert [recipient.answered for recipient in recipients_of(again.assessment)] == [False] * 4
    assert "0 of 4 ratings done in Autumn" in text_of(again.get("results"))
    assert "4 of 4 ratings done in Round 1" in text_of(again.get("results", round=1))
    assert "1 of 3 Unclear" in summary(again)
    assert "Nothing to sum up yet" in summary(again, round=2)


def test_the_summary_and_the_report_show_the_change(again):
    first = Subject.objects.get(round=1).url
    again.rate("peer 0", "peer 1", q2="Never")
    again.rate("peer 2", q1="Sometimes")
    report = again.report()
    assert "Since Round 1 Clarity Before 1 of 3 → Now 2.67 of 3 Higher" in report
    assert "Feedback report · Autumn · Person One" in report
    assert "Trust 2 of 3 1.33 of 3 Lower" in pdf_text(
        again.get("subject-preview-pdf", again.subject().pk)
    )
    assert "since Round 1 3 2.67 of 3 Clear Change: +1.67" in summary(again)
    assert re.findall(r"Change: (\S+)", summary(again))[:3] == ["+1.67", "−0.67", "±0"]
    assert "2.67 of 3 (+1.67)" in pdf_text(again.get("results-pdf"))
    assert "Change" not in summary(again, round=1)
    assert "Person One leaves people guessing." in Respondent(first).text


def test_a_report_tells_nothing_of_one_that_was_not_released(again):
    again.post("subject-withdraw", Subject.objects.get(round=1).pk)
    again.rate(*PEERS)
    assert "last report" not in again.report()
    assert "Change: +2" in summary(again)


def test_a_round_with_too_few_is_passed_over(again):
    again.rate("peer 0")
    start_round(again.assessment)
    again.rate(*PEERS, "Person One")
    assert "since Round 1 3 3 of 3 Clear Change: +2" in summary(again)
    assert "Nothing to sum up yet" in summary(again, round=2)
    page = again.post("subject-reopen", Subject.objects.get(round=2).pk)
    assert "was rated in an earlier round" in text_of(page)


@pytest.mark.parametrize(
    ("old", "new", "compared"),
    [
        ("explains.", "explains well.", [True, True, True]),
        ("Often]", "Often, Always]", [False, False, False]),
        (", reverse: true", "", [True, True, False]),
        ('credit.", dimension: Support', 'credit.", dimension: Trust', [True, False, False]),
    ],
)
def test_a_change_is_given_only_between_the_same_questions(again, old, new, compared):
    again.republish(PLAN.replace(old, new))
    again.rate(*PEERS, "Person One")
    page = again.get("ratings-together")
    assert [
        change.is_like_for_like for *_, change in page.context["rated"][0].cells[:3]
    ] == compared
    assert ("Questions changed" in text_of(page)) == (not all(compared))
    assert ("The questions have changed" in again.report()) == (not all(compared))


def test_the_export_has_every_round_unless_one_is_chosen(again):
    again.rate(*PEERS, "Person One")
    assert [row["round"] for row in again.export()] == ["1"] * 4 + ["Autumn"] * 4
    assert {(row["round"], row["q1"]) for row in again.export(round=1)} == {("1", "Never")}
    assert again.get("results-csv", round=3).status_code == 404


def test_a_rating_begun_in_one_round_is_not_sent_into_the_next(run):
    run.invite(peer=3)
    late = Respondent(run.link("peer 0")).send(q5="Half a thought")
    start_round(run.assessment)
    assert "This is closed" in late.send(**ANSWERS).text
    assert not Rating.objects.exists()


def test_changing_the_list_leaves_earlier_rounds_as_they_were(again):
    before, own = again.export(), Rater.objects.get(name="Person One")
    assert "is erased" not in text_of(again.post("rater-remove", own.pk))
    again.paste("Person One, Rater Four, manager")
    assert "This link does not work" in Respondent(own.url).text
    assert [str(rater) for rater in again.get("raters").context["raters"]] == [*PEERS, "Rater Four"]
    again.act("remove")
    assert again.export() == before
    assert "4 of 4 ratings done" in text_of(again.get("results", round=1))


def test_erasing_a_person_takes_every_round(again):
    erase_people(again.assessment, ["name:person one"])
    assert [model.objects.count() for model in (Subject, Rating, Rater)] == [0, 0, 0]


def test_an_old_round_expires_while_the_plan_goes_on(again):
    Subject.objects.filter(round=1).update(last_rated_on=timezone.now() - timedelta(days=40))
    again.rate("peer 0")
    erase_before(timezone.now() - timedelta(days=30))
    assert list(Rating.objects.values_list("subject__round", flat=True)) == [2]
    assert Rater.objects.count() == 4


def test_undoing_a_start_reopens_all_but_those_whose_report_could_be_read(run):
    run.invite(peer=4)
    run.invite("Person Two", peer=3)
    run.rate(*PEERS)
    run.rate("peer 0", subject="Person Two")
    start_round(run.assessment)
    run.paste("Person Three, Rater Five, peer")
    undo_start(run.assessment, 2)
    assert [(s.name, s.closed) for s in Subject.objects.all()] == [
        ("Person One", True),
        ("Person Two", False),
    ]
    assert not Rater.objects.filter(name="Rater Five").exists()
    run.rate("peer 1", subject="Person Two")


def test_a_start_stays_once_a_rating_is_sent_even_if_its_rater_is_removed(again):
    again.rate("peer 0")
    again.post("rater-remove", Rater.objects.get(name="peer 0").pk)
    with pytest.raises(RoundRefused, match="already sent a rating"):
        undo_start(again.assessment, 2)
    assert again.subject().assignments.count() == 3


def test_the_share_link_rates_afresh_in_each_round(run):
    def rate(answer):
        for _ in range(3):
            Respondent(run.assessment.share_url).send(**ANSWERS | {"q1": answer})

    rate("Often")
    start_round(run.assessment)
    undo_start(run.assessment, 2)
    assert not Subject.objects.get().closed
    run.act("release", "the subject")
    start_round(run.assessment)
    rate("Sometimes")
    assert "3 2 of 3 Clear Change: −1" in summary(run)


class TestNarrowing:
    @pytest.fixture
    def rated(self, run):
        run.invite(peer=3, report=3)
        run.invite("Person Two", peer=2, manager=1)
        run.invite("Person Three", peer=4)
        run.rate("Person One", *PEERS)
        run.rate(*several("report", 3), q1="Never")
        run.rate(
            "Person Two", "peer 0", "peer 1", "manager 0", subject="Person Two", q1="Sometimes"
        )
        run.rate(*PEERS, subject="Person Three")
        return run

    @pytest.mark.parametrize(
        ("query", "expected"),
        [
            ({}, [("Person One", 6, "2 of 3"), ("Person Two", 3, "2 of 3")]),
            ({"relation": "peers"}, [("Person One", 3, "3 of 3")]),
            ({"relation": "reports"}, [("Person One", 3, "1 of 3")]),
            ({"relation": "self"}, [("Person One", 1, "3 of 3"), ("Person Two", 1, "2 of 3")]),
            ({"subject": "person two"}, [("Person Two", 3, "2 of 3")]),
            ({"relation": "manager"}, []),
            ({"relation": "peers", "subject": "Person Two"}, []),
            ({"subject": "Person Three"}, []),
        ],
    )
    def test_it_chooses_only_among_the_pools_that_reports_show(self, rated, query, expected):
        context = rated.get("ratings-together", **query).context
        assert [(one.name, one.raters, one.cells[0][0]) for one in context["rated"]] == expected
        raters = sum(count for _name, count, _figure in expected)
        assert rated.get("results-quality", **query).context["study"].people.size == raters
        rows = [r for r in rated.export(**query) if "relation" in query or r["group"] != "Self"]
        assert len(rows) == raters

    def test_the_choice_goes_with_the_tabs_and_downloads(self, rated):
        page = rated.get(
            "ratings-together", relation="peers", subject="Person One"
        ).content.decode()
        for name in ("results-quality", "results-csv", "results-pdf"):
            assert f"{rated.url(name)}?subject=Person+One&amp;relation=peers" in page
