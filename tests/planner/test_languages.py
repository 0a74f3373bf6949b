import json
import re
from types import SimpleNamespace

import pytest
from django.urls import reverse

from config.llm.pieces import Pieces
from planner import history
from planner.assemble import assemble, sheet_of
from planner.edits import read_edit
from planner.edits.base import BadEdit
from planner.models import Entry
from planner.planfile.reader import read_plan
from planner.planfile.writer import write_plan
from planner.publishing import checklist
from planner.translator import chatbot
from planner.translator.prompts import translation_prompt, usable
from tests.support.languages import BILINGUAL
from tests.support.model import Fault
from tests.support.plans import SLEEP, current, draft_of, edit, stored, work_off
from tests.support.respondent import text_of

STARTED = "translations: {de: {Sleep check: Schlaf-Check}}"


def flagged(draft):
    findings = checklist(draft, assemble(draft))
    return [finding.message for finding in findings if finding.place.startswith("language:")]


def with_intro(own, translation):
    return draft_of(
        BILINGUAL + f"    {json.dumps(own)}: {json.dumps(translation)}", f"intro: {json.dumps(own)}"
    )


def post(client, name, plan, **data):
    return client.post(reverse(name, args=[plan.pk]), {"language": "de", **data}, follow=True)


def tab(client, plan):
    return text_of(client.get(reverse("languages", args=[plan.pk])))


def test_the_plan_file_keeps_every_table():
    draft = draft_of(
        BILINGUAL + '    "Two\\nlines: no": "null"\n  no:\n  French: {Routine: Rythme}'
    )
    assert draft.other_languages == ["de", "fr", "no"]
    again = read_plan(write_plan(draft)).draft
    assert again.translations == draft.translations
    assert write_plan(again) == write_plan(draft)


@pytest.mark.parametrize("given", ["[de]", "de", "{12: {a: b}}", "{de: [a]}", "{de: {a: [b]}}"])
def test_a_table_of_the_wrong_shape_is_an_error_on_its_line(given):
    [error] = read_plan(f"planType: survey\ntranslations: {given}").errors
    assert error.line == 2


def test_validate_says_what_is_missing(command):
    code, out, err = command("validate", "p.yaml", **{"p.yaml": f"{STARTED}{SLEEP}"})
    assert code == 0
    assert "p.yaml:1: warning: 14 texts have no German translation" in out + err


def test_a_whole_translation_is_not_flagged():
    assert flagged(draft_of(BILINGUAL)) == []


@pytest.mark.parametrize(
    ("own", "translation", "fault"),
    [
        ("Hello {name}", "Hallo", "has lost {name}"),
        ("It is {score:Routine}", "Es ist {score:Rhythmus}", "has lost {score:Routine}"),
        ("Hello", "Hallo {name}", "has {name}, which the original does not"),
        ("Use $x^2$ here", "Nutze x2 hier", "has lost the formula $x^2$"),
        ("Use $\\frac{a}{b} 3.5$", "Nutze $\\frac{c}{d} 3{,}5$", None),
        ("From $5 to $10", "Von 5 bis 10 Dollar", None),
    ],
)
def test_a_translation_that_loses_something_is_flagged_and_not_used(own, translation, fault):
    draft = with_intro(own, translation)
    assert flagged(draft) == [f"The German for “{own}” {fault}, so it is not used."] * bool(fault)
    assert (own in assemble(draft).translations["de"]) == (fault is None)


def test_a_name_that_is_too_long_and_answers_that_read_alike_are_flagged():
    plan = BILINGUAL.replace("Rhythmus", "R" * 121) + "    Often: Nie"
    assert flagged(draft_of(plan)) == [
        "The German for “Routine” is longer than 120 characters, so it is not used.",
        "Two answers to question 1 are both “Nie” in German.",
    ]


def test_rewording_outdates_a_translation_and_undo_brings_it_back(author, as_author):
    plan = stored(author, BILINGUAL)
    draft = edit(plan, "question", id="q1", set={"text": "I wake up at the same time."})
    assert flagged(draft) == [
        "1 text was reworded after being put into German, and will show in English."
    ]
    page = tab(as_author, plan)
    assert "It was “I wake at the same time.”, translated as" in page
    assert "Publish…" in page
    history.revert(plan.pk, Entry.Kind.UNDO)
    assert flagged(current(plan)) == []


def test_a_build_from_the_editor_does_not_publish_what_is_half_translated(author, as_author):
    plan = stored(author, SLEEP, STARTED)
    post(as_author, "build-publishing", plan, publish="on")
    post(as_author, "build", plan)
    work_off()
    assert "14 texts have no German" in text_of(as_author.get(reverse("build", args=[plan.pk])))
    assert not plan.assessment.versions.exists()
    post(as_author, "publish", plan)
    assert plan.assessment.versions.exists()


def test_each_edit_is_undone_and_redone(author):
    plan = stored(author, SLEEP)
    states = [{}]
    for do, arguments in [
        ("add-language", {}),
        ("translation", {"own": "Routine", "text": "Rhythmus"}),
        ("translation", {"own": "Routine", "text": ""}),
        ("fill-translations", {"texts": {"Worry": "Grübeln"}}),
        ("remove-language", {}),
    ]:
        states.append(edit(plan, do, language="de", **arguments).translations)
    for kind, expected in [("undo", states[-2::-1]), ("redo", states[1:])]:
        for state in expected:
            history.revert(plan.pk, Entry.Kind(kind))
            assert current(plan).translations == state


def test_two_tabs_clash_only_over_the_same_text(author):
    plan = stored(author, SLEEP, STARTED)

    def translate(own, text, from_tab):
        change = read_edit({"do": "translation", "language": "de", "own": own, "text": text})
        history.apply(plan.pk, change, plan.revision, from_tab)

    translate("Routine", "Rhythmus", "one")
    translate("Worry", "Sorge", "two")
    with pytest.raises(history.Conflict):
        translate("Routine", "Ablauf", "two")
    with pytest.raises(BadEdit, match="written in English already"):
        edit(plan, "add-language", language="en")


def test_a_model_fills_in_what_is_missing_and_leaves_what_is_typed(author, as_author, model):
    plan = stored(author, SLEEP, STARTED, "intro: Welcome, {name}.")

    def careless(good):
        return json.loads(json.dumps(good).replace("{name}", "Name"))

    model.script(careless)
    assert "Translating into German" in text_of(post(as_author, "translate", plan))
    edit(plan, "translation", language="de", own="Worry", text="Sorge")
    work_off()
    sheet = sheet_of(current(plan), "de")
    assert [row.own for row in sheet.missing] == ["Welcome, {name}."]
    assert (sheet.table["Sleep check"], sheet.table["Worry"]) == ("Schlaf-Check", "Sorge")
    assert "The model could not translate 1 text." in tab(as_author, plan)
    post(as_author, "translate", plan)
    work_off()
    assert "Everything is in German" in tab(as_author, plan)


def test_a_models_failure_is_told_and_stopping_stores_nothing(author, as_author, model):
    plan = stored(author, SLEEP, STARTED)
    post(as_author, "translate", plan)
    post(as_author, "translate-stop", plan)
    work_off()
    assert model.asked == []
    model.script(Fault(401, "Incorrect API key provided"))
    post(as_author, "translate", plan)
    work_off()
    assert "key" in re.search(r"texts are in German(.*)Translate the rest", tab(as_author, plan))[1]
    assert current(plan).translations == {"de": {"Sleep check": "Schlaf-Check"}}


def test_the_built_in_model_is_asked_line_by_line_and_never_for_code():
    intro = "## Hello\n\n- One {name} $x$\n\n```\nprint(1)\n```"
    draft = draft_of(SLEEP, STARTED, f"intro: {json.dumps(intro)}")
    sheet = sheet_of(draft, "de")
    rows = [row for row in sheet.missing if row.own == intro]
    words = {"English: Hello\nGerman:": "Hallo", "English: One X1 X2\nGerman:": "X2 für X1"}

    def call(messages, **_):
        return SimpleNamespace(text=words[messages[-1]["content"]], cut_off=False)

    reply = translation_prompt(draft, sheet, rows).in_pieces(Pieces(call))
    assert usable(reply, rows) == (
        {intro: "## Hallo\n\n- $x$ für {name}\n\n```\nprint(1)\n```"},
        [],
    )


def test_a_chatbots_reply_lands_on_its_texts_though_the_plan_has_changed(author, as_author):
    plan = stored(author, SLEEP, STARTED)
    prompt = chatbot.prompt_for(current(plan), sheet_of(current(plan), "de"))
    asked = [json.loads(line) for line in prompt.split("\n") if line.startswith('{"id"')]
    reply = json.dumps({"translations": [e | {"text": e["text"].upper()} for e in asked]})
    edit(plan, "remove-question", id="q1")
    cut_off = post(as_author, "translate-paste", plan, reply=reply[:90])
    assert (cut_off.status_code, "not a whole reply" in cut_off.text) == (422, True)
    page = post(as_author, "translate-paste", plan, reply=f"Here you are:\n```json\n{reply}\n```")
    assert "Added 13 translations." in text_of(page)
    table = current(plan).translations["de"]
    assert all(text == own.upper() for own, text in table.items() if own != "Sleep check")


def test_the_translation_of_a_text_that_was_wholly_rewritten_can_still_be_read(author, as_author):
    plan = stored(author, BILINGUAL)
    edit(plan, "question", id="q1", set={"text": "My alarm never moves."})
    assert "to copy from I wake at the same time. Ich wache zur selben Zeit auf." in tab(
        as_author, plan
    )
