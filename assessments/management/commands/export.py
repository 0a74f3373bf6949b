from typing import Any

from django.core.management import CommandParser

from assessments.flows import live_flow
from assessments.models import Assessment
from config import commands
from config.tables import csv_lines


class Command(commands.Command):
    help = "Prints a share link's completed responses as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the end of the share link, or all of it")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        self.migrate()
        assessment = Assessment.objects.filter(slug=slug.rstrip("/").rpartition("/")[2]).first()
        if assessment is None:
            self.fail(f"No share link ends in “{slug}”. It is the part after /s/.")
        sheet = live_flow(assessment).sheet(assessment)
        for piece in csv_lines(sheet.header, sheet.rows):
            self.stdout.write(piece, ending="")
