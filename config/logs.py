import logging
import re

# The paths in which the next segment is a private token.
PRIVATE_PATH = re.compile(r"(/(?:r|i|welcome|shared)/)[\w-]{16,}")


class Redacting(logging.Formatter):
    """Keeps private links out of the log, tracebacks included."""

    def format(self, record: logging.LogRecord) -> str:
        return PRIVATE_PATH.sub(r"\1…", super().format(record))
