from typing import Any

from django.core.management import CommandParser

from assessments.flows import live_flow
from assessments.models import Assessment
from assessments.results.sheet import Wanted
from config.files.tables import csv_lines
from config.management import base
from planner.models import Plan
from planner.planfile.writer import write_plan
from planner.store import fetch, load_draft, with_pictures_inline


class Command(base.Command):
    help = "Prints a share link's completed responses as CSV, or its plan file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the end of the share link, or all of it")
        parser.add_argument("--plan", action="store_true", help="print its plan file instead")

    def handle(self, *args: Any, slug: str, plan: bool, **options: Any) -> None:
        self.migrate()
        ending = slug.rstrip("/").rpartition("/")[2]
        assessment = Assessment.objects.filter(slug=ending, is_deleted=False).first()
        if assessment is None:
            self.fail(f"No share link ends in “{slug}”. It is the part after /s/.")
        if plan:
            if not Plan.objects.filter(pk=assessment.pk).exists():
                self.fail("That is a trial's link, which has no plan of its own.")
            draft = with_pictures_inline(load_draft(fetch(assessment.pk)))
            self.stdout.write(write_plan(draft), ending="")
            return
        sheet = live_flow(assessment).results.sheet(assessment, Wanted(for_operator=True))
        for piece in csv_lines(sheet.header, sheet.rows):
            self.stdout.write(piece, ending="")
