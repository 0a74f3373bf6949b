from playwright.sync_api import expect

from tests.support.browsing import overflows, press, tab_to, violations

PLAN = """
planType: report
description: Team feedback
answerScale: [Never, Sometimes, Often]
questions:
  - {text: "{subject} explains.", dimension: Clarity}
  - {text: "{subject} delegates.", dimension: Trust}
  - {text: "{subject} gives credit.", dimension: Support}
"""
RATERS = ["Person One", "Rater One", "Rater Two", "Rater Three"]
LIST = """Person One, Person One, self
Person One, Rater One, manager
Person One, Rater Two, peer
Person One, Rater Three, peer"""


def follow(page, name):
    tab_to(page, page.get_by_role("link", name=name))
    with page.expect_navigation():
        page.keyboard.press("Enter")


def assert_usable(page):
    assert violations(page) == []
    assert not overflows(page)


def rate(page, link, steps, check):
    page.goto(link)
    check(page)
    follow(page, "Start Person One")
    check(page)
    for radio in page.get_by_role("radio", name="Never").all():
        tab_to(page, radio)
        for _ in range(steps):
            page.keyboard.press("ArrowDown")
    press(page, "Send")
    expect(page.get_by_role("heading", name="Thank you")).to_be_visible()
    check(page)


def test_from_a_pasted_list_to_a_released_report(site, desk, open_page):
    share_link = site.publish(PLAN)
    desk.reload()
    follow(desk, "0 responses")
    follow(desk, "List the raters")
    tab_to(desk, desk.get_by_label("Who rates whom"))
    desk.keyboard.insert_text(LIST)
    press(desk, "Add to the list")
    assert_usable(desk)

    phone = open_page()
    own, *others = (desk.get_by_label(f"Link for {name}").input_value() for name in RATERS)
    rate(phone, own, 1, assert_usable)
    for link in others:
        rate(phone, link, 2, lambda page: None)

    follow(desk, "Results")
    expect(desk.get_by_text("4 of 4 ratings done")).to_be_visible()
    follow(desk, "Read the report on Person One")
    press(desk, "Release it")
    assert_usable(desk)
    phone.goto(desk.get_by_label("Report link for Person One").input_value())
    expect(phone.get_by_role("heading", name="Hidden strengths")).to_be_visible()
    assert_usable(phone)

    rows = [line.split(",") for line in site.run("export", share_link).stdout.splitlines()[1:]]
    assert [(row[1], row[4]) for row in rows] == [("", "Self"), *[("", "Others")] * 3]


def rate_quickly(page, link, answers):
    page.goto(link)
    page.get_by_role("link", name="Start Person One").click()
    for number, answer in enumerate(answers):
        page.get_by_role("radio", name=answer).nth(number).check()
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_role("heading", name="Thank you")).to_be_visible()


def test_a_typo_is_merged_and_a_second_round_shows_the_change(site, desk, open_page):
    site.publish(PLAN, "rating: {showManager: true}")
    desk.on("dialog", lambda dialog: dialog.accept())
    desk.reload()
    follow(desk, "0 responses")
    follow(desk, "List the raters")
    desk.get_by_label("Who rates whom").fill(f"{LIST}\nPersno One, Rater Four, peer")
    press(desk, "Add to the list")
    follow(desk, "Rename or merge Persno One")
    assert_usable(desk)
    desk.get_by_label("The same person as").select_option(label="Person One")
    desk.get_by_role("button", name="Merge").click()
    expect(desk.get_by_text("is merged into “Person One”")).to_be_visible()
    names = [*RATERS, "Rater Four"]
    links = [desk.get_by_label(f"Link for {name}").input_value() for name in names]

    phone = open_page()
    phone.goto(links[1])
    follow(phone, "Start Person One")
    expect(phone.get_by_text("Your scores are not anonymous.")).to_be_visible()
    for link in links:
        rate_quickly(phone, link, ["Never", "Often", "Sometimes"])
    follow(desk, "Results")
    press(desk, "Release the report on Person One")
    expect(desk.get_by_text("The report is released.")).to_be_visible()
    desk.get_by_role("link", name="Rounds", exact=True).click()
    desk.get_by_role("link", name="Start the next round").click()
    expect(desk.get_by_text("answers that have not been sent are erased")).to_be_visible()
    desk.get_by_label("Its name").fill("Autumn")
    desk.get_by_role("button", name="Start it").click()
    expect(desk.get_by_text("“Autumn” has started.")).to_be_visible()
    for link in links:
        rate_quickly(phone, link, ["Often", "Sometimes", "Sometimes"])

    follow(desk, "Results")
    follow(desk, "Summary")
    expect(desk.get_by_role("row", name="Person One")).to_contain_text("since Round 1")
    assert_usable(desk)
    desk.get_by_label("Rated by").select_option(label="Peers")
    tab_to(desk, desk.get_by_role("button", name="Show"))
    press(desk, "Show")
    expect(desk.get_by_role("heading", name="Ratings from: Peers")).to_be_visible()
    follow(desk, "Reports")
    follow(desk, "Read the report on Person One")
    expect(desk.get_by_role("heading", name="How you have changed")).to_be_visible()
    assert_usable(desk)


def test_the_report_is_designed_beside_its_preview(site, desk):
    site.publish(PLAN)
    desk.reload()
    desk.get_by_role("link", name="0 responses", exact=True).click()
    desk.get_by_role("link", name="Report", exact=True).click()
    preview = desk.frame_locator("iframe")
    desk.get_by_role("heading", name="Blind spots").click()
    desk.locator("#block-blindspots [name=title]").fill("Two views of {name}")
    desk.keyboard.press("Tab")
    expect(preview.get_by_role("heading", name="Two views of Sample Person")).to_be_visible()
    desk.get_by_role("button", name="Remove Who took part").click()
    expect(preview.get_by_role("heading", name="Who took part")).to_have_count(0)
    desk.get_by_role("heading", name="How they have changed").click()
    desk.locator("#block-change [name=title]").focus()
    expect(preview.get_by_text("Since Round 1")).to_be_visible()
