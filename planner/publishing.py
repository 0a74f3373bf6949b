"""The checklist that guards publishing, and publishing itself."""

from collections.abc import Callable

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from assessments import publishing
from assessments.document.document import Document
from assessments.grouping.paths import BadGroup
from assessments.reports.pdf import missing_characters
from config.accounts.models import User
from config.llm.endpoints import has_model
from planner import versions
from planner.assemble import assemble
from planner.checks import check
from planner.checks.findings import Finding, Fix
from planner.draft.draft import Draft
from planner.entries import log
from planner.groups import follow_question
from planner.models import Entry, Plan, Snapshot
from planner.translating.findings import problems_in
from planner.translating.sheets import sheets_for


class NotReady(Exception):
    def __init__(self, blockers: list[Finding]) -> None:
        super().__init__(" ".join(finding.message for finding in blockers[:5]))


class Undecided(NotReady):
    """The author has yet to say what to do about a question that could identify people."""


def check_decided(draft: Draft) -> None:
    """Raises Undecided. Commands and programs, which cannot be asked, are only warned."""
    if open_findings := [finding for finding in check(draft) if finding.waiver]:
        raise Undecided(open_findings)


def check_translated(draft: Draft) -> None:
    """Raises NotReady, so that a build leaves it to the author to publish with such gaps."""
    if findings := check_translations(draft, assemble(draft)):
        advice = "See to it on the Languages tab, or publish it as it is on the Share tab."
        raise NotReady([*findings[:4], Finding("warning", "plan", advice)])


def check_translations(draft: Draft, document: Document) -> list[Finding]:
    """Apart from the other checks, since it needs the standard wording that assembling adds."""
    return [
        Finding("warning", f"language:{sheet.language}", problem)
        for sheet in sheets_for(document, draft.translations)
        for problem in problems_in(sheet, document)
    ]


def checklist(draft: Draft, document: Document) -> list[Finding]:
    findings = check(draft, timezone.localdate()) + check_translations(draft, document)
    if draft.has_pdf and (missing := missing_characters(document)):
        message = (
            f"No font on the server can draw {' '.join(missing[:8])}, so the PDF would have gaps. "
            f"Install the Noto fonts, or put a font file in {settings.FONT_DIR}, and restart."
        )
        findings.append(Finding("warning", "fonts", message))
    if draft.kind.has_expert and not has_model():
        message = "No model is connected, so people will get their result but no chat."
        findings.append(Finding("warning", "model", message))
    exam = draft.settings.exam
    limited = draft.kind.keyed and (exam.attempts or draft.sharing.once)
    if limited and exam.release == "submit" and draft.sharing.access != "invitation":
        message = (
            "Someone can see the right answers, and then start again in another browser. "
            "Invite people by name, or hold the marks back."
        )
        edit = {"do": "settings", "group": "exam", "set": {"release": "author"}}
        findings.append(Finding("warning", "sharing", message, Fix("Show marks when I say", edit)))
    return findings


def ready_document(draft: Draft) -> Document:
    if blockers := [finding for finding in check(draft) if finding.blocks]:
        raise NotReady(blockers)
    return assemble(draft)


def publish(plan: Plan, draft: Draft, actor: User | None = None) -> None:
    prepare_publishing(plan, draft, actor)()


def prepare_publishing(plan: Plan, draft: Draft, actor: User | None = None) -> Callable[[], None]:
    """Does the slow part of `publish`, and returns the rest. Either raises NotReady."""
    assessment, document = plan.assessment, ready_document(draft)
    before, earlier = assessment.live_id, publishing.live_document(assessment)
    make_live = publishing.prepare_version(assessment, document)
    kept = versions.versioned_part(draft)

    @transaction.atomic
    def write() -> None:
        version = make_live()
        if version.pk != before:
            try:
                follow_question(assessment, earlier, document)
            except BadGroup as bad:
                raise NotReady([Finding("error", "sharing", str(bad))]) from None
            Snapshot.objects.create(version=version, draft=kept)
            log(plan, Entry.Kind.PUBLISHED, actor, version=version.number)

    return write
