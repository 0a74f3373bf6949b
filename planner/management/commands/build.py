from typing import Any

from django.core.management import CommandParser

from planner.management.building import BuildingCommand
from planner.management.planfiles import PlanFileCommand
from planner.store import create_plan


class Command(PlanFileCommand, BuildingCommand):
    help = "Makes a new plan from a file and builds it, with a worker of its own."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", metavar="PLAN.yaml")
        parser.add_argument("--publish", action="store_true", help="and print the share link")
        parser.add_argument("--owner", metavar="EMAIL", help="(default: the first account)")

    def handle(
        self, *args: Any, path: str, publish: bool, owner: str | None, **options: Any
    ) -> None:
        draft = self.sound_draft(path)
        self.migrate()
        plan = create_plan(self.author(owner), draft, publish_when_built=publish)
        with self.own_worker():
            self.build(plan)
