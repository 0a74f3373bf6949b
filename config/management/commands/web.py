from collections.abc import Mapping

from config.management.commands import serve
from config.processes import Child, start_web


class Command(serve.Command):
    help = "Migrates, then runs the web server alone. Builds wait for a `formwright worker`."

    def start(self, host: str, port: int, environment: Mapping[str, str]) -> list[Child]:
        return [start_web(host, port, environment)]
