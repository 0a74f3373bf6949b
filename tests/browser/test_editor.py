import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.planner.test_levels import THREE_QUESTIONS
from tests.support.browsing import PASSWORD, PHONE, overflows, violations
from tests.support.programs import wait_for

pytestmark = pytest.mark.once


@pytest.fixture
def editor(desk):
    desk.get_by_role("button", name="Workplace stress check").click()
    expect(desk.get_by_label("Title")).to_have_value("Workplace stress check")
    desk.wait_for_load_state()
    return desk


def saved(page):
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    expect(page.locator("#saved")).to_have_text("✓ Saved")


def names(page):
    return page.locator(".area [name=name]")


def test_a_starter_is_two_clicks_from_its_link(editor, open_page):
    editor.get_by_role("button", name="Publish", exact=True).click()
    phone = open_page()
    phone.goto(editor.get_by_label("Share link").input_value())
    expect(phone.get_by_role("heading", level=1)).to_have_text("Workplace stress check")


def test_a_redraw_keeps_focus_and_typing(editor):
    title = editor.get_by_label("Title")
    title.fill("One")
    saved(editor)
    editor.keyboard.type(" two three four", delay=90)
    expect(editor.frame_locator("iframe").get_by_role("heading", level=1)).to_have_text(
        "One two three four"
    )
    expect(title).to_be_focused()
    expect(title).to_have_value("One two three four")


@contextmanager
def scripts_held(editor):
    """Reloads the page, whose scripts arrive when the block ends."""
    held = []
    editor.route("**/author/outbox*.js", lambda route: held.append(route))
    editor.reload(wait_until="commit")
    yield
    wait_for(lambda: editor.title() and held, "the script's request")
    held[0].continue_()
    editor.unroute_all()


def test_changes_made_before_the_script_arrives_are_saved(editor):
    with scripts_held(editor):
        editor.get_by_label("Title").fill("Typed early")
        editor.get_by_label("Language").select_option("es")
        editor.get_by_label("Mystic").check()
    saved(editor)
    editor.reload()
    expect(editor.get_by_label("Title")).to_have_value("Typed early")
    expect(editor.get_by_label("Language")).to_have_value("es")
    expect(editor.get_by_label("Mystic")).to_be_checked()


def assert_left_with_early_changes_saved(editor):
    editor.wait_for_url("**/questions/")
    editor.get_by_role("link", name="Plan", exact=True).click()
    expect(editor.get_by_label("Title")).to_have_value("Typed early")
    expect(names(editor)).to_have_count(3)


def test_a_button_and_a_link_that_are_pressed_before_the_script_arrives_lose_nothing(editor):
    with scripts_held(editor):
        editor.get_by_role("button", name="Remove Isolation").click()
        editor.get_by_label("Title").fill("Typed early")
        editor.get_by_role("link", name="Questions", exact=True).click()
    assert_left_with_early_changes_saved(editor)


def test_early_presses_are_made_in_the_order_that_they_came(editor):
    editor.get_by_role("button", name="Remove Isolation").click()
    expect(names(editor)).to_have_count(3)
    saved(editor)
    with scripts_held(editor):
        editor.get_by_role("button", name="Undo").click()
        editor.get_by_label("Title").fill("Typed early")
    expect(names(editor)).to_have_count(4)
    saved(editor)
    with scripts_held(editor):
        editor.get_by_role("button", name="Remove Isolation").click()
        editor.get_by_role("link", name="Questions", exact=True).click()
    assert_left_with_early_changes_saved(editor)


def test_going_back_does_not_redo_an_edit_that_was_undone(editor):
    editor.get_by_label("Title").fill("Second thoughts")
    editor.get_by_role("link", name="Questions", exact=True).click()
    editor.wait_for_url("**/questions/")
    editor.get_by_role("button", name="Undo").click()
    expect(editor.get_by_role("button", name="Redo")).to_be_enabled()
    editor.go_back()
    expect(editor.get_by_label("Title")).to_have_value("Workplace stress check")
    editor.get_by_role("link", name="Questions", exact=True).click()
    editor.wait_for_url("**/questions/")
    expect(editor.get_by_role("button", name="Redo")).to_be_enabled()


def test_reordering_and_undo(editor):
    editor.get_by_role("button", name="Move Overload:").press("ArrowRight")
    expect(names(editor).nth(1)).to_have_value("Overload")
    expect(editor.get_by_role("button", name="Move Overload:")).to_be_focused()
    editor.get_by_role("button", name="Move Isolation:").drag_to(editor.locator(".area").first)
    expect(names(editor).first).to_have_value("Isolation")
    editor.get_by_role("button", name="Remove Isolation").click()
    expect(names(editor)).to_have_count(3)
    editor.get_by_role("button", name="Undo").click()
    expect(names(editor).first).to_have_value("Isolation")
    expect(editor.locator(".summary")).to_contain_text("16 questions")


def test_lowering_a_count_asks_which_question_goes(editor):
    editor.get_by_role("button", name="One fewer in Overload").click()
    editor.get_by_role("button", name="I worked through a break").click()
    expect(editor.locator("#count-d1")).to_have_value("3")


def test_a_refused_edit_says_why_and_keeps_the_typing(editor):
    names(editor).first.fill("Isolation")
    editor.get_by_label("Warm").check()
    expect(editor.get_by_text("Another area is called “Isolation”.")).to_be_visible()
    expect(editor.get_by_role("button", name="Undo")).to_be_enabled()
    expect(names(editor).first).to_have_value("Isolation")
    expect(editor.locator("#saved")).to_have_text("Not saved")


def test_a_finding_is_fixed_in_one_click(editor):
    editor.get_by_label("Your notes").fill("Go gently on Over load.")
    editor.get_by_role("button", name="Fix it").click()
    expect(editor.get_by_label("Your notes")).to_have_value("Go gently on Overload.")


def test_a_lost_connection_loses_no_edit(editor):
    editor.context.set_offline(True)
    editor.get_by_label("Title").fill("Written on a train")
    expect(editor.get_by_text("No connection.")).to_be_visible()
    editor.context.set_offline(False)
    saved(editor)
    editor.reload()
    expect(editor.get_by_label("Title")).to_have_value("Written on a train")


def test_a_second_tab_is_asked_before_it_overwrites(editor):
    second = editor.context.new_page()
    second.goto(editor.url)
    second.get_by_label("Title").focus()
    editor.get_by_label("Title").fill("First")
    saved(editor)
    second.get_by_label("Title").fill("Second")
    second.get_by_role("button", name="Use the other tab’s").click()
    expect(second.get_by_label("Title")).to_have_value("First")


def test_an_expired_sign_in_loses_no_edit(editor):
    expect(editor.frame_locator("iframe").get_by_role("heading", level=1)).to_be_visible()
    editor.context.clear_cookies(name="formwright_session")
    editor.get_by_label("Title").fill("Written after lunch")
    with editor.expect_popup() as opened:
        editor.get_by_role("link", name="Sign in again").click()
    opened.value.get_by_label("Email address").fill("author@example.org")
    opened.value.get_by_label("Password").fill(PASSWORD)
    opened.value.get_by_role("button", name="Sign in").click()
    saved(editor)
    editor.reload()
    expect(editor.get_by_label("Title")).to_have_value("Written after lunch")


def test_a_boundary_moves_by_drag_and_by_keyboard(editor):
    area = editor.locator("#area-d1")
    bar = area.locator(".bandbar").bounding_box()
    middle = bar["y"] + bar["height"] / 2
    editor.mouse.move(bar["x"] + bar["width"] * 6 / 17, middle)
    editor.mouse.down()
    editor.mouse.move(bar["x"] + bar["width"] * 3 / 17, middle, steps=3)
    editor.mouse.up()
    expect(area.locator(".levels")).to_contain_text("4–6")
    area.get_by_role("slider").last.press("ArrowRight")
    expect(area.locator(".levels")).to_contain_text("7–15")


def test_borders_keep_their_place_until_they_are_pinned(site, desk):
    plan = site.url + site.author.start_plan(THREE_QUESTIONS)

    def add_three():
        desk.goto(f"{plan}questions/")
        desk.locator("#area-d1 textarea").fill("More\nAnd more\nYet more")
        desk.get_by_role("button", name="Add to Calm").click()
        expect(desk.locator("#area-d1 textarea")).to_have_value("")
        desk.get_by_role("link", name="Report", exact=True).click()

    desk.goto(plan)
    desk.locator(".bandbar").get_by_role("slider").last.fill("14")
    expect(desk.locator(".levels span")).to_contain_text(["3–6", "7–13", "14–15"])
    add_three()
    scores = desk.locator(".band").get_by_text(re.compile("^Scores"))
    doubled = ["Scores 6–13", "Scores 14–27", "Scores 28–30"]
    expect(scores).to_have_text(doubled)

    desk.get_by_label("Pin these as cut-offs").check()
    desk.get_by_text("How it is scored").click()
    desk.get_by_label("The score is").select_option("mean")
    expect(scores.last).to_have_text("Scores 4.67 or more")
    desk.get_by_label("The score is").select_option("sum")
    expect(scores).to_have_text(doubled)
    add_three()
    expect(desk.locator(".finding")).to_contain_text("from 6 to 30, but now runs from 9 to 45")
    desk.get_by_role("button", name="Move them to fit").click()
    expect(scores).to_have_text(["Scores 9–20", "Scores 21–41", "Scores 42–45"])


def test_an_edit_brings_only_what_it_changed(editor):
    whole = editor.goto(f"{editor.url}questions/").text()
    editor.get_by_label("Wording of number 5").focus()
    preview = editor.frame_locator("iframe")
    expect(preview.locator("[data-question=q5]")).to_be_visible()
    preview.locator("body").evaluate("body => body.ownerDocument.notReloaded = true")
    with editor.expect_response(editor.url) as refresh:
        editor.get_by_label("Wording of number 5").fill("Reworded.")
    assert re.findall('<hx-partial id="(.*?)"', refresh.value.text()) == [
        "bar",
        "question-q5",
        "refresh",
    ]
    assert len(refresh.value.text()) < len(whole) / 5
    expect(preview.get_by_text("Reworded.")).to_be_visible()
    assert preview.locator("body").evaluate("body => body.ownerDocument.notReloaded")


def test_a_switch_of_type_asks_first_and_comes_back(editor):
    editor.get_by_role("button", name="Exam").click()
    expect(editor.get_by_role("dialog")).to_contain_text("16 questions that would not suit it")
    editor.get_by_role("button", name="Switch", exact=True).click()
    expect(editor.get_by_text("Set aside until you switch back")).to_be_visible()
    editor.get_by_role("button", name="Assessment People").click()
    expect(editor.get_by_text("Set aside until you switch back")).to_be_hidden()
    expect(editor.locator(".summary")).to_contain_text("16 questions")


def test_the_preview_follows_the_level_that_is_being_written(editor):
    editor.get_by_role("link", name="Report", exact=True).click()
    editor.locator("#area-d2 > summary").click()
    editor.locator("#band-d2-b3").get_by_label("What it means").focus()
    preview = editor.frame_locator("iframe")
    expect(preview.locator("#area-d2")).to_contain_text("Boxed in")
    expect(preview.locator("#area-d2")).to_be_in_viewport()
    editor.get_by_role("radio", name="PDF").check()
    expect(preview.get_by_alt_text("Page 1 of the PDF")).to_be_visible()


def test_answers_are_swapped_for_a_standard_set_and_reordered(editor):
    editor.goto(f"{editor.url}questions/?open=q1")
    editor.get_by_label("A set of answers").select_option(
        "Very poor … Excellent (5 answers, from 1)"
    )
    expect(editor.get_by_label("Answer 1", exact=True)).to_have_value("Very poor")
    editor.get_by_role("button", name="Move answer 1:").press("ArrowDown")
    expect(editor.get_by_label("Answer 2", exact=True)).to_have_value("Very poor")


def test_the_plan_file_points_at_its_faulty_line(editor):
    editor.get_by_role("link", name="YAML").click()
    box = editor.get_by_label("The plan file")
    good = box.input_value()
    box.fill(good.replace("direction: negative", "direction: sideways", 1))
    editor.get_by_role("button", name="Save").click()
    editor.locator(".problem").click()
    chosen = box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
    assert chosen.strip() == "direction: sideways"
    box.fill(good.replace("Workplace stress check", "From the file", 1))
    editor.get_by_role("button", name="Save").click()
    expect(editor.frame_locator("iframe").get_by_role("heading", level=1)).to_have_text(
        "From the file"
    )


@pytest.mark.parametrize(
    "page",
    [
        "",
        "questions/?open=q2",
        "report/",
        "share/",
        "versions/",
        "../../starters/sleep-and-energy/",
    ],
)
def test_pages_are_accessible_and_fit_a_phone(editor, page):
    editor.set_viewport_size(PHONE)
    editor.goto(editor.url + page)
    assert (violations(editor), overflows(editor)) == ([], False)
