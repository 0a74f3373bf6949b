from tests.support.plans import SLEEP, current, edit, publish, published
from tests.support.respondent import Respondent, text_of


def test_an_earlier_version_is_restored_as_an_edit(author, as_author):
    assessment = published(author, SLEEP)
    first = current(assessment)
    edit(assessment, "remove-question", id="q2")
    edit(assessment, "add-questions", dimension="d2", text="I dread the night.")
    edit(assessment, "sharing", set={"cap": 5})
    second = current(publish(assessment))
    page = text_of(as_author.get(f"/plans/{assessment.pk}/versions/"))
    assert "Added: “I dread the night.” Removed: “I go to bed whenever.” Version 1" in page

    as_author.post(f"/plans/{assessment.pk}/versions/1/restore/")
    restored = current(assessment)
    assert (restored.questions, restored.dimensions) == (first.questions, first.dimensions)
    assert (restored.sharing.cap, restored.new_ids("q")) == (5, ["q5"])
    assert "I dread the night." in Respondent(assessment.share_url).text

    as_author.post(f"/plans/{assessment.pk}/edit/", {"edit": {"do": "undo"}}, "application/json")
    assert current(assessment).questions == second.questions


def test_a_version_that_kept_no_draft_is_listed_but_not_offered(author, as_author):
    assessment = published(author, SLEEP)
    assessment.live.snapshot.delete()
    edit(assessment, "plan", set={"title": "Rest check"})
    publish(assessment)
    page = text_of(as_author.get(f"/plans/{assessment.pk}/versions/"))
    assert ("Version 1" in page, "Restore version" in page) == (True, False)
    assert as_author.post(f"/plans/{assessment.pk}/versions/1/restore/").status_code == 404
