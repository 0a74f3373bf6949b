"""The columns that a service adds to the answers: who, when, and how far they got."""

import re
from collections.abc import Sequence

from assessments.results.reading.headings import Heading
from assessments.results.reading.wording import loose

NAME, FIRST_NAME, LAST_NAME, EMAIL = "@name", "@first", "@last", "@email"
STARTED, SENT, RESPONSE_ID = "@started", "@sent", "@id"

# Each pattern is for a heading as `loose` leaves it.
PATTERNS = {
    RESPONSE_ID: r"(response|respondent|antwort)?id",
    STARTED: r"start(date|time|edat|zeit)|datestarted|heurededébut|horadein[ií]cio",
    SENT: r"timestamp|completiontime|enddate|submitdate|datesubmitted|submittedat|when|zeitstempel"
    r"|horodateur|marcatemporal|carimbodedata/hora|fertigstellungszeit|heuredefin"
    r"|horade(finalización|conclusão)|datumabgeschickt|datedesoumission|fechadeenvío",
    EMAIL: r"(recipient|your)?e?mail(address|adresse)?|username|adressee?mail|adressedemessagerie"
    r"|(direcciónde)?correoelectrónico|endereçodeemail",
    FIRST_NAME: r"(recipient)?firstname|forename|givenname|vorname|prénom",
    LAST_NAME: r"(recipient)?lastname|surname|familyname|nachname|apellidos?",
    NAME: r"(whatis)?(your|students?'?s?|pupil'?s?)?(full)?name|who|student|pupil|nom(bre|e)?",
}
BOOKKEEPING = re.compile(
    r"status|ipaddr(ess)?|progress|duration\(inseconds\)|finished|recordeddate|external\w+"
    r"|location(latitude|longitude|accuracy)|distributionchannel|(user|start)?language|responseset"
    r"|collectorid|customdata\d*|lastpage|seed|token|datestamp|datelastaction|refurl|referrerurl"
    r"|interviewtime|(group|question|total)time.*|version|consent"
)
# These change when the service marks a quiz again.
MARKING = re.compile(
    r"(total)?(score|points)|quizfeedback|lastmodifiedtime|gradepostedtime|sc\d+|outof|percent|passed"
)
MARKING_PART = re.compile(r"^(Points|Feedback) - |\[(Score|Feedback)\]$")
SUBMIT_DATE = re.compile("submitdate|datesubmitted|datumabgeschickt|datedesoumission|fechadeenvío")
# Columns of Qualtrics, SurveyMonkey and LimeSurvey.
CODING_SERVICES = re.compile(
    r"(start|end|recorded|submit)date|(response|respondent|collector)id|finished|lastpage"
    r"|datesubmitted|startlanguage"
)
TRIAL_STATUS = {"1", "2", "9", "17", "surveypreview", "surveytest", "offlinesurveypreview"}
SPAM_STATUS = {"8", "12", "spam", "importedspam"}


def is_named(heading: Heading, pattern: str | re.Pattern[str]) -> bool:
    return any(map(re.compile(pattern).fullmatch, heading.names))


def detail_in(heading: Heading) -> str:
    return next((key for key, pattern in PATTERNS.items() if is_named(heading, pattern)), "")


def marking_columns(headings: Sequence[Heading]) -> set[int]:
    """The service's own marks: totals, “Points - Question”, “Question [Score]” and feedback."""
    texts = {heading.text for heading in headings} - {""}
    return {
        place
        for place, heading in enumerate(headings)
        if is_named(heading, MARKING)
        or MARKING_PART.search(heading.text)
        or heading.text.partition(" - ")[2].strip() in texts
        or (heading.text.rpartition(" [")[0].strip() in texts and not _is_other(heading))
    }


def _is_other(heading: Heading) -> bool:
    return heading.text.lower().endswith("[other]")


def may_be_coded(headings: Sequence[Heading], rows: Sequence[Sequence[str]]) -> bool:
    """Whether it is from a service that can export codes. With words, Qualtrics writes “True”."""
    finished = [n for n, heading in enumerate(headings) if is_named(heading, "finished")]
    if any(cells[n].isalpha() for n in finished for cells in rows):
        return False
    return sum(is_named(heading, CODING_SERVICES) for heading in headings) > 1


class Progress:
    """Tells previews, spam and unfinished responses by Qualtrics' and LimeSurvey's columns."""

    def __init__(self, headings: Sequence[Heading], unused: Sequence[int]) -> None:
        def column(pattern: str | re.Pattern[str]) -> int | None:
            return next((n for n in unused if is_named(headings[n], pattern)), None)

        is_qualtrics = None not in (column("startdate|responseid"), column("finished|ipaddress"))
        self.status = column("status") if is_qualtrics or column("responsetype") else None
        self.channel = column("distributionchannel")
        self.finished = column("finished") if column("startdate|responseid") is not None else None
        self.submitted = column(SUBMIT_DATE)

    def not_a_person(self, cells: Sequence[str]) -> str:
        status, channel = (_cell(cells, place) for place in (self.status, self.channel))
        if status in TRIAL_STATUS or channel in ("preview", "test"):
            return "This row is a preview or a test, not a person."
        return "This row is marked as spam." if status in SPAM_STATUS else ""

    def is_unfinished(self, cells: Sequence[str]) -> bool:
        no = ("0", "false", "falsch", "faux", "falso")
        return _cell(cells, self.finished) in no or _cell(cells, self.submitted) == ""


def _cell(cells: Sequence[str], place: int | None) -> str | None:
    return None if place is None else loose(cells[place])
