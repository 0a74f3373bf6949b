import re
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from itertools import product

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from assessments.delivery.inviting import recipients_of
from assessments.flows.rating.subject_names import with_name
from assessments.models import Assignment, Rater, Rating, Response, Subject
from assessments.sharing.rounds import start_round, undo_start
from tests.support.plans import SLEEP, published, stored
from tests.support.ratings import ANSWERS, PLAN, Run, pdf_text, several
from tests.support.respondent import Respondent, text_of


@pytest.fixture
def run(author, as_author):
    return Run(as_author, published(author, PLAN))


def test_a_name_is_not_put_into_a_formula_or_code():
    text = r"{subject} explains $n_{subject}$ and `{subject}` to { Subject }'s team."
    named = r"Person One explains $n_{subject}$ and `{subject}` to Person One's team."
    assert with_name(text, "Person One") == named


class TestTheList:
    def test_pasting_again_adds_only_what_is_new(self, run):
        run.paste("Person One, Rater One, Client", "Person One, two@example.org, peer")
        links = [rater.url for rater in Rater.objects.all()]
        page = run.paste(
            "person one, RATER ONE, one@example.org, clients",
            "Person Two, one@example.org, Clients",
            "Person Two, Rater Two, two@example.org, peer",
        )
        assert "Added 2 ratings to do. 1 was listed already." in text_of(page)
        assert sorted(r.url for r in Rater.objects.all()) == sorted(links)
        assert set(Rater.objects.values_list("name", "email")) == {
            ("Rater One", "one@example.org"),
            ("Rater Two", "two@example.org"),
        }
        assert set(Assignment.objects.values_list("group", flat=True)) == {"Client", "peers"}

    def test_faults_are_listed_by_line_and_nothing_is_added_or_lost(self, run):
        lines = ["Person One, Rater One, peer", "Person One, <b>Two", "Person One, x@y, peer"]
        page = run.paste(*lines)
        assert re.findall(r"Line (\d):", text_of(page)) == ["2", "3"]
        assert page.context["form"]["text"].value() == "\n".join(lines)
        assert b"<b>Two" not in page.content
        assert not Subject.objects.exists()

    @pytest.mark.parametrize(
        ("lines", "words"),
        [
            (["A, B, peer", "A, B, manager"], "Line 2: B is already listed for A under “Peers”"),
            (["A, A, self", "A, B, self"], "Line 2: Someone else is already “self”"),
            (
                ["A, B, b@example.org, peer", "A, B, c@example.org, peer", "C, B, peer"],
                "Line 3: Two raters are called “B”",
            ),
            (["A a@example.org, B, peer", "A z@example.org, C, peer"], "Line 2: Two people rated"),
        ],
    )
    def test_lines_that_contradict_each_other_are_refused(self, run, lines, words):
        assert words in text_of(run.paste(*lines))
        assert not Rater.objects.exists()

    def test_a_file_from_a_spreadsheet_is_read(self, run):
        saved = "Rater\tSubject\tRelationship\r\nRater Ü\tPerson É\tPeer\r\n".encode("utf-16")
        run.post("raters", file=SimpleUploadedFile("list.txt", saved))
        assert str(Assignment.objects.get()) == "Rater Ü rates Person É"

    def test_typed_lines_are_not_dropped_for_a_file(self, run):
        page = run.post("raters", text="A,B,peer", file=SimpleUploadedFile("a.csv", b"C,D,peer"))
        assert "Empty this box" in text_of(page)
        assert not Subject.objects.exists()

    def test_removing_a_rater_ends_their_link_and_keeps_what_they_sent(self, run):
        run.invite(peer=2)
        run.rate("peer 0")
        rater = Rater.objects.get(name="peer 0")
        run.post("rater-remove", rater.pk)
        assert "This link does not work" in Respondent(rater.url).text
        assert Rating.objects.count() == 1

    def test_removing_a_rater_says_when_that_erases_a_self_rating(self, run):
        run.invite(peer=1)
        warning = b"This erases their self-rating for good"
        assert warning not in run.get("raters").content
        run.rate("Person One", "peer 0")
        assert run.get("raters").content.count(warning) == 1
        page = run.post("rater-remove", Rater.objects.get(name="Person One").pk)
        assert "Their self-rating is erased." in text_of(page)
        assert Rating.objects.get().group == "peers"

    @pytest.mark.parametrize(("subjects", "each"), [(126, 8), (1001, 1)])
    def test_a_thousand_raters_or_subjects_open_on_every_page(self, run, subjects, each):
        run.paste(*(f"S{s},R{s}x{r},peer" for s, r in product(range(subjects), range(each))))
        assert f"0 of {subjects * each} ratings done" in text_of(run.get("results"))
        assert len(run.get("raters").context["raters"]) == subjects * each
        assert len(run.get("raters-csv").getvalue().splitlines()) == subjects * each + 1
        start_round(run.assessment)
        assert len(recipients_of(run.assessment)) == subjects * each
        assert "Nothing to sum up yet" in text_of(run.get("ratings-together"))
        undo_start(run.assessment, 2)
        assert Subject.objects.filter(closed_under=None).count() == subjects

    def test_one_rating_can_be_taken_off_a_raters_list(self, run):
        run.paste("A, B, peer", "C, B, peer")
        run.post("assignment-remove", Assignment.objects.get(subject__name="A").pk)
        assert [str(assignment) for assignment in Assignment.objects.all()] == ["B rates C"]

    def test_removing_a_subject_erases_all_about_them(self, run):
        run.invite(peer=1)
        run.invite("Person Two", peer=1)
        run.rate("peer 0", "Person One")
        run.act("remove")
        assert {str(rater) for rater in Rater.objects.all()} == {"Person Two", "peer 0"}
        assert (Rating.objects.count(), Response.objects.count()) == (0, 0)

    def test_the_mail_merge_says_what_each_still_has_to_do(self, run):
        run.paste("Person One, Rater One, peer", "Person Two, Rater One, peer")
        run.rate("Rater One")
        lines = b"".join(run.get("raters-csv").streaming_content).decode().splitlines()
        assert lines[1:] == [
            f"Rater One,,{Rater.objects.get().url},Person One; Person Two,Person Two"
        ]

    @pytest.mark.parametrize("page", ["raters", "results"])
    def test_a_longer_list_costs_no_more_queries(self, run, page, django_assert_num_queries):
        run.invite(peer=1)
        run.get(page)
        with CaptureQueriesContext(connection) as short:
            run.get(page)
        count = len(short)
        run.invite("Person Two", peer=3, manager=1)
        run.invite("Person Three", client=2)
        with django_assert_num_queries(count):
            run.get(page)


class TestRating:
    def test_the_share_link_admits_nobody_once_raters_are_listed(self, run):
        run.invite(peer=1)
        visitor = Respondent(run.assessment.share_url)
        assert "personal link" in visitor.text
        assert "{subject}" not in visitor.markup
        assert run.url("raters") in run.get("share").content.decode()

    def test_one_link_leads_through_everyone_to_be_rated(self, run):
        run.paste("Person One, Rater One, peer", "Person Two, Rater One, manager")
        link = Rater.objects.get().url
        assert "0 of 2 done Person One Start Person Two Start" in Respondent(link).text
        thanks = run.rate("Rater One")
        assert "Person One will be grateful. Next: Person Two" in thanks.text
        assert "Clarity" not in thanks.text
        assert "1 of 2 done Person One ✓ Done Person Two Start" in Respondent(link).text
        assert "1 of 2 ratings done" in text_of(run.get("results"))

    def test_no_level_stays_with_its_rater(self, run):
        hidden = "  - {text: More, dimension: Clarity, showIf: {question: q1, is: Never}}"
        run.republish(PLAN.replace("format: mean", "format: sum") + hidden)
        run.invite(peer=1)
        run.rate("peer 0")
        assert list(Response.objects.values_list("answers", "scores", "outcome")) == [
            ({}, {}, None)
        ]

    def test_upgrading_forgets_raters_levels_and_no_others(self, run, author):
        run.invite(peer=1)
        run.rate("peer 0")
        Respondent(published(author, SLEEP).share_url).send(q1="Often", q2="Never", q3="Never")
        kept = {"levels": {"d1": 1}}
        Response.objects.update(outcome=kept)
        migration = import_module("assessments.migrations.0006_forget_raters_outcomes")
        migration.forget_outcomes(apps, connection.schema_editor())
        assert [response.outcome for response in Response.objects.order_by("pk")] == [None, kept]

    def test_opening_links_writes_nothing(self, run):
        run.invite(peer=1)
        links = [Rater.objects.first().url, run.link("peer 0")]
        with CaptureQueriesContext(connection) as queries:
            assert all("Person One" in Respondent(link).text for link in links)
        assert {query["sql"].split()[0] for query in queries} == {"SELECT"}

    def test_no_page_shows_another_subjects_name(self, run):
        names = ["Person One", r"<i>Two</i> \1"]
        run.paste(*(f"{name}, Rater One, peer" for name in names))
        for name, other in [names, names[::-1], names]:
            page = Respondent(run.link("Rater One", name))
            assert f"{name} explains. Picture {name}." in page.text
            assert other not in page.text
            assert "{subject}" not in page.markup
            assert "<i>" not in page.markup

    def test_raters_are_told_who_sees_what_and_never_asked_who_they_are(self, run):
        run.republish(PLAN + "contact: {name: required}\nrating: {minGroup: 4}")
        run.invite(peer=1)
        peer, own = Respondent(run.link("peer 0")), Respondent(run.link("Person One"))
        assert "at least 4 raters" in peer.text
        assert "Your group is “Peers”" in peer.text
        assert peer.text.count("Your group") == 1
        assert "Your name" not in peer.text
        assert "not anonymous" in own.text

    def test_a_rating_is_taken_once_from_a_repeat_or_a_second_browser(self, run):
        run.invite(peer=1)
        link = run.link("peer 0")
        first, second, third = Respondent(link), Respondent(link), Respondent(link)
        second.client.post(link, second.fill(q1="Never") | {"go": "save"})
        form = first.fill(**ANSWERS)
        for _ in range(2):
            assert "have been sent" in text_of(first.client.post(link, form, follow=True))
        for late in (second.send(**ANSWERS), third.send(**ANSWERS), Respondent(link)):
            assert "already sent this rating" in late.text
        assert Rating.objects.count() == 1

    @pytest.mark.django_db(transaction=True)
    def test_a_race_stores_one_rating(self, run):
        if connection.vendor == "sqlite" and connection.is_in_memory_db():
            pytest.skip("Threads cannot share a database that is in memory")
        run.invite(peer=1)
        browsers = [Respondent(run.link("peer 0")) for _ in range(4)]

        def send(browser):
            try:
                return browser.send(**ANSWERS).status
            finally:
                connection.close()

        with ThreadPoolExecutor(4) as threads:
            assert sorted(threads.map(send, browsers)) == [200, 403, 403, 403]
        assert Rating.objects.count() == 1

    def test_unsent_answers_open_for_their_rater_but_not_for_whoever_has_the_link(self, run):
        run.invite(peer=1)
        link = run.link("peer 0")
        rater = Respondent(link).send(q5="Half a thought")
        assert "Half a thought" in rater.open(link).text
        other = Respondent(link)
        assert "begun in another browser" in other.text
        assert "Half a thought" not in other.markup
        assert Response.objects.get().token not in other.markup

    def test_it_works_a_question_at_a_time_without_cookies(self, run):
        run.republish(PLAN + "paging: question")
        run.invite(peer=1)
        rater = Respondent(run.link("peer 0"), cookies=False).send()
        for key, answer in ANSWERS.items():
            assert "About Person One" in rater.text
            rater.send(**{key: answer})
        assert "Thank you" in rater.send().text
        assert len(Rating.objects.get().answers) == 4

    def test_sent_answers_are_parted_from_the_rater_and_have_no_page(self, run):
        run.invite(peer=1)
        run.rate("peer 0", q5="Keep going")
        receipt, rating = Response.objects.get(), Rating.objects.get()
        assert (receipt.answers, receipt.scores, receipt.name) == ({}, {}, "")
        assert (rating.group, rating.answers["q5"]) == ("peers", "Keep going")
        for key in (receipt.public_id, rating.pk):
            assert {run.get(name, key).status_code for name in ("response", "response-pdf")} == {
                404
            }
        assert run.post("response-erase", rating.pk).status_code == 404
        assert Client().get(reverse("report", args=[receipt.token])).status_code == 404


class TestClosing:
    def test_nothing_of_others_can_be_read_while_more_may_arrive(self, run):
        run.invite(peer=4)
        run.rate("Person One", *several("peer", 3))
        for name in ("subject-preview", "subject-preview-pdf"):
            assert "Close the ratings" in text_of(run.get(name, Subject.objects.get().pk))
        assert [row["group"] for row in run.export()] == ["Self"]
        run.rate("peer 3")
        assert Subject.objects.get().closed
        assert len(run.export()) == 5

    def test_releasing_stops_those_half_way_and_new_raters(self, run):
        run.invite(peer=4)
        run.rate(*several("peer", 3))
        late = Respondent(run.link("peer 3")).send(q5="Half a thought")
        run.act("release")
        assert not Response.objects.exclude(answers={}).exists()
        assert "This is closed" in late.send(**ANSWERS).text
        assert "closed to new raters" in text_of(run.paste("Person One, Rater Five, peer"))
        run.act("withdraw")
        assert "stay closed" in text_of(run.act("reopen"))
        assert Rating.objects.count() == 3

    def test_ratings_too_few_to_show_can_be_reopened(self, run):
        run.invite(peer=3)
        run.rate("Person One", "peer 0", "peer 1", q5="A remark")
        report = run.report()
        assert "Too few other people" in report
        assert report.count("A remark") == 1
        assert [row["group"] for row in run.export()] == ["Self"]
        run.act("reopen")
        run.rate("peer 2")
        assert "All others" in run.report()

    def test_the_link_works_only_while_released(self, run):
        run.invite(peer=3)
        run.rate(*several("peer", 3))
        assert "Only you can see this" in run.report()
        link = Subject.objects.get().url
        assert "does not work" in Respondent(link).text
        assert link in run.act("release").content.decode()
        assert "Person One is understood." in Respondent(link).text
        run.act("withdraw")
        assert "does not work" in Respondent(link).text
        run.act("release")
        assert Subject.objects.get().url != link

    def test_publishing_a_lower_floor_does_not_break_the_promise(self, run):
        run.republish(PLAN + "rating: {minGroup: 4}")
        run.invite(peer=3)
        run.rate(*several("peer", 3))
        run.republish(PLAN)
        assert "Too few other people" in run.report()
        assert run.export() == []

    def test_another_author_can_do_none_of_it(self, run, as_outsider, outsider):
        run.invite(peer=1)
        own_plan = Run(as_outsider, published(outsider, PLAN))
        for intruder in (Run(as_outsider, run.assessment), own_plan):
            assert {intruder.act(verb).status_code for verb in ("release", "remove")} == {404}
            assert intruder.post("rater-remove", Rater.objects.first().pk).status_code == 404
        assert not Subject.objects.get().closed


class TestTheReport:
    @pytest.fixture
    def rated(self, run):
        run.invite(manager=1, peer=4, report=3)
        run.rate("Person One", q1="Never", q2="Often", q5="My own view")
        run.rate("manager 0", q2="Never", q5="Remark from above")
        run.rate(*several("report", 3), q2="Never", q5="Remark from below")
        run.rate(*several("peer", 4))
        return run

    def test_it_compares_self_with_each_group_that_may_be_shown(self, rated):
        report = rated.report()
        assert "3 of 3 All others 1.5 of 3 Peers 2 of 3 Manager + Direct reports 1 of 3" in report
        assert "Self 1 Peers 4 Manager + Direct reports 4" in report
        assert "Others " not in report.replace("Others rate", "")
        assert re.search(r"Hidden strengths [^.]+\. Person One explains\.", report)
        assert re.search(r"Blind spots [^.]+\. Person One delegates\.", report)
        assert re.search(r"Rated lowest [^.]+\. Person One delegates\.", report)
        assert b'<polygon class="own"' in rated.act("close").content

    def test_comments_have_no_group_and_keep_their_order(self, rated):
        comments = re.search(r"keep doing\? (.*) Your own answer My own view", rated.report())[1]
        assert sorted(re.findall(r"Remark from (\w+)", comments)) == ["above", *["below"] * 3]
        assert re.sub(r"Remark from \w+", "", comments).strip() == ""
        assert comments in rated.report()

    def test_the_pdf_says_the_same(self, rated):
        rated.act("release")
        link = reverse("subject-report-pdf", args=[Subject.objects.get().token])
        text = pdf_text(Client().get(link))
        for words in ("Person One is understood.", "All others 1.5 of 3", "Remark from above"):
            assert words in text
        assert "{subject}" not in text

    def test_the_export_has_no_time_comment_or_small_group(self, rated):
        rows = rated.export()
        assert list(rows[0])[:5] == ["response_id", "submitted_at", "version", "subject", "group"]
        assert [row["group"] for row in rows] == ["Self", *["Peers"] * 4, *["Others"] * 4]
        assert {(row["submitted_at"], row["q5"]) for row in rows[1:]} == {("", "")}
        assert [row["Trust"] for row in rows] == list("322221111")
        ids = [row["response_id"] for row in rows[5:]]
        assert ids == sorted(ids)

    def test_the_floor_holds_after_not_observed(self, run):
        run.invite(peer=3, report=3)
        run.rate(*several("peer", 3), q2="Not observed")
        run.rate("report 0", q1="Not observed", q2="Not observed", q4="Not observed")
        run.rate("report 1", "report 2", q1="Never", q5="One of two")
        report = run.report()
        assert "Clarity Clear · 2.2 of 3 All others 2.2 of 3 Peers – Direct reports –" in report
        assert "Trust All others – Peers – Direct reports –" in report
        assert "delegates" not in report
        assert "One of two" not in report
        cells = {(r["q1"], r["q4"], r["Clarity"], r["Support"]) for r in run.export()}
        assert cells == {("", "", "", "")}

    def test_one_who_did_not_observe_takes_nobody_else_out_of_all_others(self, run):
        run.invite(manager=1, peer=3, report=3)
        run.rate("manager 0", *several("peer", 3))
        run.rate("report 0", q1="Not observed")
        run.rate("report 1", "report 2", q1="Never")
        report = run.report()
        assert "Clarity Clear · 2.33 of 3 All others 2.33 of 3 Direct reports –" in report
        assert "All others 2 of 3 Direct reports 2 of 3 Manager + Peers 2 of 3" in report
        assert {(r["q1"], r["Clarity"], r["Trust"]) for r in run.export()} == {("", "", "2")}
        bars = run.get("ratings-together").context["tallies"][0].bars
        assert [bar.count for bar in bars] == [2, 0, 4, 1]
        for relation in ("reports", "others"):
            page = run.get("ratings-together", relation=relation)
            assert [tally.facet.id for tally in page.context["tallies"]] == ["q2", "q3", "q4"]
            assert page.context["rated"][0].cells[0][0] == ""

    def test_groups_keep_their_scores_when_one_question_of_an_area_is_not_observed(self, run):
        run.invite(peer=3, report=3)
        run.rate(*several("peer", 3), "report 0", "report 1")
        run.rate("report 2", q3="Not observed", q4="Never")
        assert "All others 2.83 of 3 Peers 3 of 3 Direct reports 2.33 of 3" in run.report()
        cells = {(row["q3"], row["q4"], row["Support"]) for row in run.export()}
        assert cells == {("", "Often", ""), ("", "Never", "")}

    def test_a_change_of_version_does_not_show_who_answered_when(self, run):
        run.invite(peer=4)
        run.rate(*several("peer", 3))
        run.republish(PLAN.replace("Often]", "Often, Always]").replace("{subject} explains", "New"))
        run.rate("peer 3", "Person One", q1="Always")
        assert {(row["version"], row["q1"]) for row in run.export()[1:]} == {("", "")}
        assert "Clarity Clear · 4 of 4 Self 4 of 4 All others 4 of 4" in run.report()

    def test_matrix_rows_and_unscored_choices_are_reported(self, run):
        run.republish("""
            planType: report
            answerScale: [Never, Often]
            dimensions: [{name: Friction, direction: negative}]
            questions:
              - type: matrix
                text: How often
                dimension: Friction
                rows: ["{subject} is late", Rude]
              - {type: choice, text: Again?, options: ["With {subject}", Alone]}
              - {type: choice, text: Which site?, options: [North, South], grouping: true}
        """)
        run.invite(peer=3)
        for rater in several("peer", 3):
            answers = {"q1__r1": "Often", "q1__r2": "Never", "q2": "With Person One", "q3": "North"}
            Respondent(run.link(rater)).send(**answers)
        report = run.report()
        assert re.search(r"Rated lowest [^.]+\. How often – Person One is late", report)
        assert "With Person One × 3" in report
        assert "North" not in report + str(run.export())


class TestAManagerShownApart:
    TOLD = PLAN + "rating: {showManager: true}"

    def test_they_are_told_and_then_shown(self, run):
        run.republish(self.TOLD)
        run.invite(manager=1, peer=3)
        cover = Respondent(run.link("manager 0")).text
        assert "Your scores are not anonymous." in cover
        assert "at least 3 raters" not in cover
        assert "not anonymous" not in Respondent(run.link("peer 0")).text
        run.rate("manager 0", q1="Never", q5="From above")
        run.rate(*several("peer", 3))
        report = run.report()
        assert "Clarity Clear · 2.5 of 3 All others 2.5 of 3 Manager 1 of 3 Peers 3 of 3" in report
        assert "The exception is the manager" in report
        assert "From above" not in report
        row = run.export()[0]
        assert (row["group"], row["q1"], row["Clarity"], row["q5"]) == ("Manager", "Never", "1", "")

    @pytest.mark.parametrize("reached", ["cover", "halfway", "sent"])
    def test_one_who_was_promised_anonymity_keeps_it(self, run, reached):
        run.invite(manager=1, peer=3)
        manager = Respondent(run.link("manager 0"))
        if reached != "cover":
            manager.send(**ANSWERS if reached == "sent" else {"q1": "Never"})
        run.republish(self.TOLD)
        if reached != "sent":
            manager.send(**ANSWERS)
        run.rate(*several("peer", 3))
        assert "Who took part Manager + Peers 4" in run.report()

    def test_they_do_not_help_others_reach_the_floor(self, run):
        run.republish(self.TOLD)
        run.invite(manager=1, peer=2)
        assert "Needs at least 3 other raters besides the manager" in text_of(run.get("raters"))
        run.rate("manager 0", *several("peer", 2))
        assert not run.subject().closed
        report = run.report()
        assert "Clarity Manager 3 of 3" in report
        assert "All others" not in report
        assert [row["group"] for row in run.export()] == ["Manager"]


@pytest.mark.parametrize("plan", [PLAN, "planType: report\ndimensions: [{name: A, questions: 2}]"])
def test_the_preview_uses_a_sample_name_and_stores_nothing(author, as_author, plan):
    url = reverse("preview", args=[stored(author, plan).pk])
    for screen in ("cover", "q1", "result", "pdf"):
        page = as_author.get(url, {"screen": screen})
        text = pdf_text(page) if screen == "pdf" else text_of(page)
        assert "Sample Person" in text
        assert "{subject}" not in text
    assert not Response.objects.exists()


def test_the_link_card_does_not_show_the_placeholder(run):
    url = reverse("link-card", args=[run.assessment.slug])
    card = Client().get(url).content
    run.republish(PLAN.replace("Feedback for {subject}", "Feedback for …"))
    assert card.startswith(b"\x89PNG")
    assert Client().get(url).content == card


class TestTheShareLink:
    def rate(self, run, times=1):
        for _ in range(times):
            assert "have been sent" in Respondent(run.assessment.share_url).send(**ANSWERS).text

    def test_it_takes_ratings_of_one_subject_under_the_floor(self, run):
        assert "The subject explains." in Respondent(run.assessment.share_url).text
        self.rate(run, 2)
        subject = Subject.objects.get()
        assert "Too few other people" in text_of(run.get("subject-preview", subject.pk))
        assert run.export() == []

        self.rate(run)
        assert "The subject is understood." in text_of(run.get("subject-preview", subject.pk))
        assert [(row["group"], row["q1"]) for row in run.export()] == [("Others", "Often")] * 3
        assert "3 ratings from others" in text_of(run.get("results"))
        assert [response.answers for response in Response.objects.all()] == [{}] * 3

    def test_releasing_the_report_closes_it(self, run):
        self.rate(run, 3)
        halfway = Respondent(run.assessment.share_url)
        run.act("release", "the subject")
        assert "This is closed" in halfway.send(**ANSWERS).text
        assert "This is closed" in Respondent(run.assessment.share_url).text
        assert "All others" in Respondent(Subject.objects.get().url).text

    def test_listed_raters_never_join_its_subject(self, run):
        self.rate(run)
        run.paste("The subject, Rater One, peer")
        assert not Assignment.objects.get().subject.readable

    @pytest.mark.parametrize(
        ("sharing", "words"),
        [
            ("{access: invitation}", "by invitation"),
            ("{access: password, password: a}", "password"),
        ],
    )
    def test_it_keeps_to_the_access_rules(self, author, sharing, words):
        visitor = Respondent(published(author, PLAN, f"share: {sharing}").share_url)
        assert words in visitor.text
        assert "{subject}" not in visitor.markup

    def test_share_offers_it_until_raters_are_listed(self, run):
        offers = (run.assessment.share_url, "Anyone with the link", "Replace the link")
        assert all(offer in run.get("share").content.decode() for offer in offers)
        run.invite(peer=1)
        assert not any(offer in run.get("share").content.decode() for offer in offers)
