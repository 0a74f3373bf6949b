from typing import Any

from django.core.management import CommandParser

from planner.draft.knowledge import counted
from planner.management.planfiles import PlanFileCommand


class Command(PlanFileCommand):
    help = "Checks a plan file, and exits with 1 if it has an error. Opens no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", metavar="PLAN.yaml")

    def handle(self, *args: Any, path: str, **options: Any) -> None:
        reading = self.read_plan_file(path)
        for finding in reading.findings:
            self.tell(finding.for_file(path))
        if reading.draft is None or reading.errors:
            self.fail()
        draft = reading.draft
        dimensions = counted(len(draft.dimensions), "dimension")
        questions = counted(draft.planned_count, draft.kind.item)
        self.stdout.write(
            f"{path}: a valid {draft.plan_type} plan, with {dimensions} and {questions}"
        )
