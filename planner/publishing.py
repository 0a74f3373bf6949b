"""The checklist that guards publishing, and publishing itself."""

from django.conf import settings

from assessments import publishing
from assessments.document.document import Document
from assessments.reports.pdf import missing_characters
from planner import versions
from planner.assemble import assemble
from planner.checks import check
from planner.checks.findings import Finding
from planner.conversation.entries import log
from planner.draft.draft import Draft
from planner.models import Entry, Plan


class NotReady(Exception):
    def __init__(self, blockers: list[Finding]) -> None:
        super().__init__(" ".join(finding.message for finding in blockers[:5]))
        self.blockers = blockers


def checklist(draft: Draft, document: Document) -> list[Finding]:
    findings = check(draft)
    if draft.kind.scored and draft.settings.pdf and (missing := missing_characters(document)):
        message = (
            f"No font on the server can draw {' '.join(missing[:8])}, so the PDF would have gaps. "
            f"Install the Noto fonts, or put a font file in {settings.FONT_DIR}, and restart."
        )
        findings.append(Finding("warning", "fonts", message))
    return findings


def ready_document(draft: Draft) -> Document:
    if blockers := [finding for finding in check(draft) if finding.blocks]:
        raise NotReady(blockers)
    return assemble(draft)


def publish(plan: Plan, draft: Draft) -> None:
    before = plan.assessment.live_id
    version = publishing.publish(plan.assessment, ready_document(draft))
    if version.pk != before:
        versions.keep(version, draft)
        log(plan, Entry.Kind.PUBLISHED, version=version.number)
