"""The downloads that can be slow to make. A request makes a small one, and a worker a large one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from django.http import Http404, QueryDict
from django.utils.text import slugify

from assessments import wording
from assessments.background.files import PIECE, store_file
from assessments.background.tasks import Tell, task_handler
from assessments.flows import live_flow
from assessments.flows.exam.printing import render_paper
from assessments.models import Assessment, BackgroundTask
from assessments.permissions import Right, require
from assessments.publishing import live_document, load
from assessments.reports.pdf import pdf_name
from assessments.results.anonymity.releasing import readable
from assessments.results.privacy import Withheld
from assessments.results.sheet import Sheet, Wanted
from assessments.results.spss import write_spss
from assessments.results.workbook import write_workbook, write_workbook_in_child
from config.jobs.registry import JobFailed

# Each is about a second's work.
FEW_ANSWERS = 40_000
FEW_QUESTIONS = 150
FEW_GROUPS = 8
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True)
class File:
    name: str
    media_type: str
    content: bytes | Iterator[bytes]


@dataclass(frozen=True)
class Export:
    """Either function may raise Withheld or Http404."""

    make: Callable[[Assessment, QueryDict, Tell], File]
    is_large: Callable[[Assessment, QueryDict], bool]
    unit: str = ""


def title_for(assessment: Assessment, what: str) -> str:
    document = live_document(assessment)
    return f"{document.title[:60]} {what}" if document else what


def file_name(title: str, extension: str) -> str:
    return f"{slugify(title, allow_unicode=True)[:80]}.{extension}"


def has_many_answers(assessment: Assessment, query: QueryDict | None = None) -> bool:
    document = live_document(assessment)
    columns = sum(len(q.rows) or 1 for q in document.questions) if document else 0
    return assessment.responses.all()[FEW_ANSWERS // (columns + 10) :].exists()


def _workbook(assessment: Assessment, query: QueryDict, tell: Tell) -> File:
    results = live_flow(assessment).results
    wanted = results.wanted(assessment, query)
    sheets = {
        title: _counted(sheet, assessment, wanted, tell)
        for title, sheet in results.workbook(assessment, wanted).items()
    }
    name = file_name(title_for(assessment, "responses"), "xlsx")
    # A large one is usually a worker's, whose progress must follow the writing.
    write = write_workbook if has_many_answers(assessment) else write_workbook_in_child
    return File(name, XLSX, _written(partial(write, sheets)))


def _spss(assessment: Assessment, query: QueryDict, tell: Tell) -> File:
    results, title = live_flow(assessment).results, title_for(assessment, "responses")
    wanted = replace(results.wanted(assessment, query), points=False)
    sheet = _counted(results.sheet(assessment, wanted), assessment, wanted, tell)
    content = _written(partial(write_spss, sheet, title))
    return File(file_name(title, "sav"), "application/x-spss-sav", content)


def _counted(sheet: Sheet, assessment: Assessment, wanted: Wanted, tell: Tell) -> Sheet:
    """Only where a row is a response is it known how many there will be."""

    def rows() -> Iterator[list[str]]:
        total = 0
        for done, row in enumerate(sheet.rows, 1):
            total = total or (len(wanted.keys or ()) or readable(assessment).count())
            tell(done, total)
            yield row

    return replace(sheet, rows=rows()) if live_flow(assessment).results.lists_responses else sheet


def _written(write: Callable[[IO[bytes]], None]) -> Iterator[bytes]:
    """It is all written before any is given, so that a failure never looks like a short file."""
    file = TemporaryFile()  # noqa: SIM115  (`read` closes it)
    write(file)
    file.seek(0)

    def read() -> Iterator[bytes]:
        with file:
            yield from iter(partial(file.read, PIECE), b"")

    return read()


def _group_reports(assessment: Assessment, query: QueryDict, tell: Tell) -> File:
    from assessments.results.analysis.report_archive import reports_zip

    results = live_flow(assessment).results
    if not results.lists_responses:
        raise Http404
    content = reports_zip(results.study(assessment, query), query.get("lang", ""), tell)
    return File(f"{title_for(assessment, 'group reports')}.zip", "application/zip", content)


def _has_many_groups(assessment: Assessment, query: QueryDict) -> bool:
    from assessments.results.analysis.report_archive import groups_to_report

    results = live_flow(assessment).results
    groups = groups_to_report(results.study(assessment, query)) if results.lists_responses else []
    return len(groups) > FEW_GROUPS


def _paper(assessment: Assessment, query: QueryDict, tell: Tell, *, with_key: bool) -> File:
    live = load(assessment.live_id) if assessment.live_id else None
    if live is None or not live.document.kind.keyed:
        raise Http404
    with wording.speaking(live.document.language):
        pdf = render_paper(live, with_key=with_key)
    title = f"{'Key' if with_key else 'Paper'} - {live.document.title}"
    return File(pdf_name(title), "application/pdf", pdf)


def _is_long_exam(assessment: Assessment, query: QueryDict) -> bool:
    document = live_document(assessment)
    return bool(document and document.kind.keyed and len(document.questions) > FEW_QUESTIONS)


EXPORTS = {
    "xlsx": Export(_workbook, has_many_answers, "responses"),
    "spss": Export(_spss, has_many_answers, "responses"),
    "group reports": Export(_group_reports, _has_many_groups, "groups"),
    "paper": Export(partial(_paper, with_key=False), _is_long_exam),
    "key": Export(partial(_paper, with_key=True), _is_long_exam),
}


def _work(task: BackgroundTask, tell: Tell) -> str:
    asked = task.job.payload
    assessment = require(task.user, asked["assessment"], Right.SEE)
    try:
        file = EXPORTS[asked["export"]].make(assessment, QueryDict(asked["query"]), tell)
    except Withheld as withheld:
        raise JobFailed(str(withheld)) from None
    parts = [file.content] if isinstance(file.content, bytes) else file.content
    store_file(task, file.name, file.media_type, parts)
    return ""


EXPORT = task_handler("export", _work)
