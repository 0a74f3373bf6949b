import signal
import time
from typing import Any

from django.core.management import CommandParser
from django.urls import reverse

from config.accounts.models import User
from config.address import absolute
from config.processes import Child, private_worker
from planner.assemble import assemble
from planner.build.engine import cancel_build, start_build
from planner.management.planfiles import PlanFileCommand
from planner.models import Build, Plan, Step
from planner.publishing import checklist
from planner.skills import SKILLS
from planner.store import create_plan, fetch, load_draft

RESTARTS = 3


class Command(PlanFileCommand):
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
        try:
            author = User.objects.get_by_natural_key(owner) if owner else User.objects.founder()
        except User.DoesNotExist:
            self.fail(f"No account has the address {owner}. Leave out --owner to use the first.")
        plan = create_plan(author, draft, publish_when_built=publish)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with private_worker() as worker:
            try:
                build = self.follow(plan, start_build(plan.pk), worker)
            finally:
                cancel_build(plan.pk)

        plan = fetch(plan.pk)
        draft, editor = load_draft(plan), absolute(reverse("plan", args=[plan.pk]))
        for finding in checklist(draft, assemble(draft)):
            if finding.blocks or finding.place == "fonts":
                self.tell(f"{'needs you' if finding.blocks else 'warning'}: {finding.message}")
        if build.state != Build.State.DONE:
            self.fail(f"It is not finished, and is kept as a draft: {editor}")
        self.stdout.write(plan.assessment.share_url if publish else editor)

    def follow(self, plan: Plan, build: Build, worker: Child) -> Build:
        names = {f":{row.key}": f" ({row.name or 'total'})" for row in plan.dimensions.all()}
        told: set[str] = set()
        restarts = 0
        while True:
            build.refresh_from_db()
            ended = plan.steps.filter(state__in=[Step.State.DONE, Step.State.NEEDS_YOU])
            for step in ended.exclude(key__in=told).order_by("pk"):
                skill = step.key.partition(":")[0]
                about = names.get(step.key.removeprefix(skill), "")
                self.tell(f"{SKILLS[skill].name}{about}: {step.message}")
                told.add(step.key)
            if build.state != Build.State.RUNNING:
                return build
            if not worker.alive:
                if (restarts := restarts + 1) > RESTARTS:
                    self.fail("The worker keeps stopping; its reason is above.")
                worker.start()
            time.sleep(0.05)
