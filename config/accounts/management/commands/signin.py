from typing import Any

from django.core.management import CommandParser

from config import commands
from config.accounts.links import issue_link
from config.accounts.models import User


class Command(commands.Command):
    help = "Prints a one-time link with which someone chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", metavar="EMAIL")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        self.migrate()
        try:
            self.stdout.write(issue_link(User.objects.get_by_natural_key(email)))
        except User.DoesNotExist:
            self.fail(f"No account has the address {email}.")
