from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from config.llm.builtin import catalogue, installing
from config.management.installing import InstallingCommand


class Command(InstallingCommand):
    help = "Puts the built-in model in place, or takes it away."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=["install", "remove"])
        parser.add_argument(
            "--from", dest="file", metavar="FILE.gguf", help="install this, and download nothing"
        )

    def handle(self, *args: Any, action: str, file: str | None, **options: Any) -> None:
        if action == "remove":
            if file:
                self.fail("--from goes with install.")
            removed = installing.remove()
            self.stdout.write(f"The built-in model {'is removed' if removed else 'was not here'}.")
            return
        self.install_model(Path(file) if file else None)
        self.stdout.write(f"The built-in model is {catalogue.installed_name()}.")
