from collections.abc import Mapping

from config.accounts.models import User
from config.management.commands import serve
from config.processes import Child, start_web


class Command(serve.Command):
    help = "Migrates, then runs the web server alone. Builds wait for a `formwright worker`."

    def start(self, host: str, port: int, environment: Mapping[str, str]) -> list[Child]:
        return [start_web(host, port, environment)]

    def welcome(self) -> str:
        """No link: its output is a log, and one server's link would cancel another's."""
        claimed = User.objects.exclude(email="").exists()
        return "" if claimed else "For a link to make your account with, run: formwright signin"
