"""How large a file of questions may be."""

from config.files.tables import Size
from config.files.text import UnreadableFile
from planner.draft.parts import MAX_QUESTIONS

MAX_UPLOAD = 25 * 2**20
MAX_LINES = 40_000
MAX_CHARACTERS = 3_000_000  # outside Moodle XML, which holds its pictures as text
MAX_TAGS = 1_000_000  # in Moodle XML
MAX_PICTURES = 200
TABLE = Size("A table of questions", MAX_LINES, 2500, 200_000, MAX_CHARACTERS)

TOO_LONG = (
    f"This is too long: a file of questions may have {MAX_LINES:,} lines and 3 million characters. "
    "Split it into smaller files."
)
TOO_MANY = (
    f"This has more than {MAX_QUESTIONS:,} questions, which is the most that a plan can hold. "
    "Split it into smaller files."
)


class TooMany(UnreadableFile):
    """It was read as questions, and holds more than a plan can."""
