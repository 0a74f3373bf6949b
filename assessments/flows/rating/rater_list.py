"""A pasted or uploaded list of who rates whom, however it was typed or saved."""

import re
from dataclasses import dataclass, field, replace

from assessments.document.languages import language_called
from assessments.document.values import fold
from assessments.flows.rating.groups import usual_group
from assessments.models.rating import SELF
from assessments.sharing.people import LANGUAGE_HEADING, only_address, rows_of
from config.files.tables import BadTable, Row

HEADER_WITHIN = 30  # rows; a title and notes may come first
DETAIL = r"((first|last|full|given|family|sur) ?)?names?|e ?mails?( address)?|address"
SUBJECT = r"subject|ratee|reviewee|participant|employee|(person )?(being )?rated|person"
RATER = r"rater|reviewer|evaluator|assessor|respondent|rated by"
HEADINGS = {
    "subject": re.compile(rf"(name of )?({SUBJECT})( ?s)?( ?({DETAIL}))?"),
    "rater": re.compile(rf"(name of )?({RATER})( ?s)?( ?({DETAIL}))?"),
    "group": re.compile(r"(rater ?)?(relation(ship)?|group|role|category|type)s?( type| to .*)?"),
    "detail": re.compile(DETAIL),
    "language": LANGUAGE_HEADING,
}
LONGEST_HEADING = 100
LONGEST_PERSON = 1000  # characters of a name with its address, each perhaps given twice
# It is tried only where a word begins, and never goes back, so that it takes linear time.
ADDRESS = re.compile(
    r"[<(\[]?(?<![^\s<>()\[\]])(?:mailto:)?((?>[^\s<>()\[\]]*@)[^\s<>()\[\],;]*+)[>)\],;]*+"
)
GAP = re.compile(r"\s{2,}|\s[-–—/]\s")
RULE = re.compile(r"[-:= ]*|```\w*")  # lines that only frame a pasted table
SHAPE = "Give the person rated, the rater and their relationship, with commas between them."
CROWDED = (
    "This has too many names. Give each rater a line and quote a name with a comma, or head the "
    "columns Subject, Rater and Relationship."
)


@dataclass(frozen=True)
class ListedRater:
    line: int
    subject: str
    name: str
    email: str
    group: str  # the key of a usual group, or else as typed
    subject_email: str = ""
    language: str = ""  # the rater's


@dataclass
class Listing:
    entries: list[ListedRater] = field(default_factory=list)
    faults: list[BadTable] = field(default_factory=list)


def read_listing(text: str) -> Listing:
    """Reads every line that it can. Raises BadTable if the text is no table at all."""
    rows = [_split(row) for row in rows_of(text) if not RULE.fullmatch("".join(row.cells))]
    header = next((row for row in rows[:HEADER_WITHIN] if _roles(row)), None)
    if header:
        roles = _roles(header)
        rows = [row for row in rows if row.line > header.line and not _roles(row)]
    else:
        while len(rows) > 1 and _is_title(rows[0]):
            rows.pop(0)
        place = _group_place(rows)
    listing = Listing()
    for row in rows:
        try:
            parts = _by_heading(row, roles) if header else _by_place(row, place)
            language = _language(row, roles) if header else ""
            listing.entries.append(replace(_entry(row.line, *parts), language=language))
        except BadTable as bad:
            listing.faults.append(bad)
    return listing


def _split(row: Row) -> Row:
    """Splits a one-cell row at dashes or runs of spaces, which people type between columns."""
    cells = GAP.split(row.cells[0]) if len(row.cells) == 1 else row.cells
    return Row(row.line, [" ".join(cell.split()) for cell in cells])


def _roles(row: Row) -> list[str]:
    """What each column holds, if this row is a header. Columns of no use here have no role."""
    roles = [_role(cell) for cell in row.cells]
    if "subject" not in roles and roles.count("detail") and "rater" in roles:
        roles[roles.index("detail")] = "subject"
    # A bare “Email” belongs to the person named before it, or else to the rater.
    person, last = "rater", max((n for n, role in enumerate(roles) if role == "rater"), default=0)
    for index, role in enumerate(roles):
        if role == "detail":
            roles[index] = person if index < last else "rater"
        person = role if role in ("subject", "rater") else "rater" if role == "group" else person
    if not {"subject", "rater"} <= set(roles):
        return []
    if roles.count("group") > 1:  # beside “Relationship”, a “Role” is a job title
        places = [index for index, role in enumerate(roles) if role == "group"]
        best = max(places, key=lambda index: "relation" in fold(row.cells[index]))
        roles = ["" if role == "group" and n != best else role for n, role in enumerate(roles)]
    return roles


def _role(cell: str) -> str:
    if len(cell) > LONGEST_HEADING:
        return ""
    words = " ".join(re.sub(r"\(.*\)|[\W_]", " ", fold(cell)).split())
    return next((role for role, pattern in HEADINGS.items() if pattern.fullmatch(words)), "")


def _is_title(row: Row) -> bool:
    """Whether the row is one cell with no address or relationship, and so no mistyped entry."""
    first, *rest = filter(None, row.cells)
    last = fold(first.split()[-1])
    return not rest and "@" not in first and (last == "report" or not usual_group(last))


def _group_place(rows: list[Row]) -> int:
    """With no header the relationship comes last, unless most lines have it somewhere else."""
    filled = [[cell for cell in row.cells if cell] for row in rows]
    for place in (-1, 0, 1):
        found = sum(len(cells) > 1 and bool(usual_group(cells[place])) for cells in filled)
        if 2 * found > len(rows):
            return place
    return -1


def _by_heading(row: Row, roles: list[str]) -> tuple[str, str, str]:
    if any(row.cells[len(roles) :]):
        raise BadTable(row.line, "This has more parts than the header. Quote a name with a comma.")
    cells = list(zip(roles, row.cells, strict=False))
    subject, rater, group = (
        " ".join(cell for role, cell in cells if role == wanted).strip()
        for wanted in ("subject", "rater", "group")
    )
    return subject, rater, group


def _language(row: Row, roles: list[str]) -> str:
    cells = zip(roles, row.cells, strict=False)
    return next((language_called(cell[:60]) for role, cell in cells if role == "language"), "")


def _by_place(row: Row, group_place: int) -> tuple[str, str, str]:
    cells = [cell for cell in row.cells if cell]
    if len(cells) < 2:
        raise BadTable(row.line, SHAPE)
    group = cells.pop(group_place)
    if "@" in group or (len(cells) == 1 and usual_group(group) != SELF):
        raise BadTable(row.line, f"A part is missing. {SHAPE}")
    # With an address for each of the two, the first is the subject's.
    width = 2 if len(cells) > 3 and ADDRESS.fullmatch(cells[1]) else 1
    subject, rater = cells[:width], cells[width:]
    if sum(not ADDRESS.fullmatch(cell) for cell in rater) > 1:
        raise BadTable(row.line, CROWDED)
    return " ".join(subject), " ".join(rater), group


def _entry(line: int, subject_cell: str, rater_cell: str, relationship: str) -> ListedRater:
    subject, subject_email = _person(line, subject_cell)
    name, email = _person(line, rater_cell)
    subject = subject or subject_email[:120]
    if not subject:
        raise BadTable(line, "The person rated is missing. Repeat their name on every line.")
    group = usual_group(relationship) or relationship
    if fold(name) == fold(subject) or (email and email == subject_email):
        if usual_group(relationship) not in (None, SELF):
            message = f"“{subject}” is on both sides. Write “self”, or tell the two names apart."
            raise BadTable(line, message)
        group = SELF
    if group == SELF:
        name, email = name or subject, email or subject_email
    if not name and not email:
        raise BadTable(line, "The rater is missing. Give a name, an email address or both.")
    if not group or len(group) > 60 or "@" in group:
        raise BadTable(line, "Give a relationship, such as self, manager or peer.")
    return ListedRater(line, subject, name, email, group, subject_email)


def _person(line: int, cell: str) -> tuple[str, str]:
    if len(cell) > LONGEST_PERSON:
        raise BadTable(line, f"“{cell[:30]}…” is too long for a name and an address.")
    addresses = list(dict.fromkeys(address.lower() for address in ADDRESS.findall(cell)))
    name = " ".join(ADDRESS.sub(" ", cell).split()).strip('" ')
    return name, only_address(line, name, addresses)
