from typing import Any

from django.core.management import CommandParser

from assessments.kinds import KINDS
from config import commands
from config.llm.asking import Asker
from config.llm.endpoints import has_model
from planner.planfile.writer import write_plan
from planner.planning.planner import Planned, Unplannable, plan_request, plan_statically
from planner.planning.request import MAX_LENGTH, read_request
from planner.starters import FOLDER, nearest


class Command(commands.Command):
    help = "Prints the plan file for a request, or for a file of numbered questions."

    def add_arguments(self, parser: CommandParser) -> None:
        given = parser.add_mutually_exclusive_group(required=True)
        given.add_argument("request", metavar="REQUEST", nargs="?")
        given.add_argument("--file", metavar="PATH")
        parser.add_argument("--type", choices=list(KINDS), default="", help="instead of a guess")

    def handle(self, *args: Any, request: str | None, file: str | None, **options: Any) -> None:
        asked = read_request(self.read_text(file) if file else request or "", options["type"])
        if not asked.text:
            self.fail(f"{file} is empty." if file else "Say what you want to find out.")
        try:
            planned = plan_statically(asked)
            if not isinstance(planned, Planned):
                if file:
                    self.fail(f"{file}: error: No questions were found. Number them 1., 2., 3. …")
                if len(asked.text) > MAX_LENGTH:
                    self.fail(f"A request may be {MAX_LENGTH:,} characters long at most.")
                self.migrate()
                planned = plan_request(asked, Asker("plan") if has_model() else None)
        except Unplannable as fault:
            self.fail(str(fault))
        draft = planned.draft
        for notice in filter(None, [planned.reason, *planned.notices]):
            self.tell(notice)
        if draft.planned_count > len(draft.questions):
            self.migrate()
            if not has_model():
                starter, _ = nearest(asked.text, draft.plan_type)
                self.tell(
                    "No model is connected, so the questions are yours to add. A model would write "
                    "them and the report: set FORMWRIGHT_MODEL, or connect one under Settings.\n"
                    f"The nearest complete starter is “{starter.draft.title}”: "
                    f"{FOLDER / starter.slug}.yaml"
                )
        self.stdout.write(write_plan(draft), ending="")
