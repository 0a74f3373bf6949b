"""Takes the manual's pictures: see scripts/screenshots."""

import io
import os
import random
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import django
from django.utils import timezone
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support import programs

STARTER = Path("planner/starters/workplace-stress.yaml")
GROUPS = "groups: [Customer care, Finance, Sales, Warehouse]"
DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 800}
GAP, PAPER = 24, "#e8e5dc"


def shot(page):
    page.wait_for_load_state("networkidle")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def side_by_side(pictures):
    width, height = pictures[0].size
    sheet = Image.new("RGB", (GAP + len(pictures) * (width + GAP), height + 2 * GAP), PAPER)
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (GAP + place * (width + GAP), GAP))
    return sheet


def respond(phone, link):
    """The cover, a question and the result."""
    phone.goto(link)
    pictures = [shot(phone)]
    phone.get_by_role("button", name="Start").click()
    for number, pick in enumerate([4, 4, 1, 3, 2, 1, 3, 1, 1, 3, 1, 2, 3, 3, 2, 2]):
        phone.locator("label:has(input[type=radio])").nth(pick).click()
        phone.get_by_text("Saved", exact=True).wait_for()
        if number == 1:
            pictures.append(shot(phone))
        with phone.expect_navigation():
            phone.locator("button[value=next]").click()
    return side_by_side([*pictures, shot(phone)])


def pdf_pages(phone, folder):
    pdf = phone.request.get(phone.url.replace("result/", "report.pdf")).body()
    subprocess.run(
        ["pdftoppm", "-r", "52", "-l", "3", "-png", "-", folder / "page"], input=pdf, check=True
    )
    return side_by_side([Image.open(path) for path in sorted(folder.glob("page*.png"))])


def made_up(document, dice, shifts):
    """One person's answers, each area's moved by its shift."""
    bent, answers = dice.gauss(0, 0.5), {}
    for question in document.questions:
        lean = bent + shifts[question.dimension] + dice.gauss(0, 0.7)
        step = round(2 + (-lean if question.reverse else lean))
        answers[question.id] = question.options[min(max(step, 0), 4)].id
    return answers


def answer_two_rounds(plan):
    from assessments.models import Assessment
    from assessments.publishing import live_document
    from assessments.sharing.links import set_closed
    from assessments.sharing.rounds import rename_round, start_round
    from tests.support.results import sent

    assessment, dice = Assessment.objects.get(pk=plan.split("/")[2]), random.Random(1)
    document = live_document(assessment)

    def everyone_answers(*by_area):
        for group, lean in zip(assessment.groups.all(), (0.1, -0.4, -0.2, 0.6), strict=True):
            shifts = {d.id: lean + s for d, s in zip(document.dimensions, by_area, strict=True)}
            for _ in range(dice.randint(22, 34)):
                began = timezone.now() - timedelta(seconds=dice.uniform(120, 260))
                given = {"group": group, "round": assessment.round, "started_at": began}
                sent(assessment, made_up(document, dice, shifts), **given)

    rename_round(assessment, 1, "Spring")
    everyone_answers(0.7, 0.4, -0.8, 0)
    start_round(assessment, "Autumn")
    everyone_answers(0.7, -0.3, -0.8, 0)
    set_closed(assessment, True)


def pictures_of(site, browser):
    desk = browser.new_context(viewport=DESKTOP, storage_state=site.cookies).new_page()
    desk.goto(site.url)
    yield "start", shot(desk)
    plan = site.author.start_plan(STARTER.read_text(encoding="utf-8"), GROUPS)
    link = site.author.publish(plan)
    for name, path in {
        "editor": "",
        "questions": "questions/?open=q1",
        "designer": "report/",
    }.items():
        desk.goto(site.url + plan + path)
        yield name, shot(desk)
    phone = browser.new_context(viewport=PHONE).new_page()
    yield "respondent", respond(phone, link)
    yield "report", pdf_pages(phone, site.folder)
    answer_two_rounds(plan)
    desk.set_viewport_size(DESKTOP | {"height": 1400})
    desk.goto(f"{site.url}{plan}results/")
    yield "results", shot(desk)


def main(target):
    with programs.scratch_folder() as folder:
        os.environ["FORMWRIGHT_DATA_DIR"] = str(Path(folder, "data"))
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
        os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps a loop on this thread
        django.setup()
        from tests.support.installation import Site

        with Site(folder) as site, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=programs.chromium())
            for name, picture in pictures_of(site.open(), browser):
                picture.convert("RGB").save(target / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
