"""What each email says. Those to respondents are in their own language, where that is known.

A title and a report depend on the plan's type, so the letters are written here and handed to
`assessments.delivery.mail`.
"""

import re
from dataclasses import dataclass, field, replace

from django.http import Http404
from django.template.defaultfilters import linebreaksbr, pluralize
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from assessments import wording
from assessments.attempt import Attempt
from assessments.delivery import opting_out
from assessments.delivery.faults import NotWanted, Undeliverable
from assessments.delivery.inviting import is_awaited, subjects_left
from assessments.delivery.mail import WRITERS, Letter
from assessments.document.document import Document
from assessments.document.languages import closest_language
from assessments.document.translating import translated
from assessments.flows import flow_for
from assessments.flows.rating.changes import report_panel
from assessments.flows.rating.panel import in_language
from assessments.flows.rating.report_email import own_rater
from assessments.flows.rating.report_pages import report_body, report_pdf
from assessments.models import Assessment, Delivery, Invitation, Rater, Response, Subject
from assessments.publishing import live_document
from assessments.reports.email import EmailedReport
from assessments.reports.pdf import pdf_name
from assessments.sharing.gate import in_authors_zone, state_of
from assessments.text import to_html, to_plain
from assessments.themes import presets, resolve_theme
from config.server.address import absolute

LINKABLE = re.compile(r"[\w-]{1,63}\.[^\W\d]{2}|://[\w.]+")  # what a mail program makes a link of


@dataclass(frozen=True)
class Words:
    """Plain text, which the HTML version escapes. Only the author's note is formatted."""

    subject: str
    title: str
    paragraphs: list[str]
    button: str
    link: str
    small_print: list[str] = field(default_factory=list)
    note: str = ""  # as it was typed; `paragraphs` has it as plain text
    opt_out: str = ""
    opt_out_link: str = ""
    report: EmailedReport | None = None

    @property
    def html_paragraphs(self) -> list[SafeString]:
        note = mark_safe(to_html(self.note, mathml=False))
        return [
            note if words == _plain(self.note) else format_html("<p>{}</p>", linebreaksbr(words))
            for words in self.paragraphs
        ]


def _plain(note: str) -> str:
    return to_plain(note, between="\n\n")


def invitation_words(
    person: Invitation | Rater, document: Document, note: str, reminder: bool
) -> Words:
    assessment, title = person.assessment, _title(document)
    author = {"author": str(assessment.owner)}
    with wording.speaking(document.language):
        paragraphs = [
            _("Hello %(name)s,") % {"name": person.name} if person.name else _("Hello,"),
            _("%(author)s has invited you to take part, and there is still time.") % author
            if reminder
            else _("%(author)s invites you to take part.") % author,
            _("If you have already finished, thank you: there is nothing more to do.")
            if isinstance(person, Invitation) and person.only_begun
            else "",
            _plain(note),
            *([_ratings_left(person)] if isinstance(person, Rater) else []),
            *_dates(assessment),
        ]
        subject = _("Reminder: %(title)s") if reminder else _("Invitation: %(title)s")
        private = _("This link is yours alone. Please do not pass it on.")
        shown = list(filter(None, paragraphs))
        return Words(
            subject % {"title": title}, title, shown, _("Start"), person.url, [private], note
        )


def _invitation(delivery: Delivery) -> Letter:
    person = delivery.invitation or delivery.rater
    document = live_document(delivery.assessment)
    reminder = delivery.kind == Delivery.Kind.REMINDER
    if document is None or person is None or not is_awaited(person):
        raise NotWanted
    if delivery.round != delivery.assessment.round:
        raise NotWanted
    if opting_out.has_opted_out(delivery.assessment, person.email):
        raise NotWanted
    if state_of(delivery.assessment) == "closed":
        raise Undeliverable("It had closed before this could be sent.")
    document = translated(document, _language_of(person, document))
    words = invitation_words(person, document, delivery.note, reminder)
    link = opting_out.link_for(delivery.assessment, person.email)
    link += f"?lang={document.language}" if len(document.languages) > 1 else ""
    with wording.speaking(document.language):
        words = replace(words, opt_out=_("Stop these emails"), opt_out_link=link)
    return _letter(person.email, words, document)


def _language_of(person: Invitation | Rater, document: Document) -> str:
    """The one that they are listed with, or that of their latest response if it is named."""
    if not document.translations:
        return document.language
    if isinstance(person, Rater):
        responses = Response.objects.filter(sitting__assignment__rater=person)
    else:
        responses = person.responses.all()
    used = responses.order_by("-pk").values_list("language", flat=True)[:1]
    return closest_language([person.language, *used], document.languages) or document.language


def _ratings_left(rater: Rater) -> str:
    names = "".join(f"\n• {name}" for name in subjects_left(rater))
    return _("You are asked to rate:") + names


def _dates(assessment: Assessment) -> list[str]:
    opens = assessment.opens_at if state_of(assessment) == "scheduled" else None
    dates = [
        (_("It opens on %(when)s."), opens),
        (_("It closes on %(when)s."), assessment.closes_at),
    ]
    return [words % {"when": in_authors_zone(assessment, at)} for words, at in dates if at]


def _report(delivery: Delivery) -> Letter:
    """An exam that withholds its marks sends the link alone."""
    if delivery.subject:
        return _subject_report(delivery.subject, delivery.address)
    if delivery.response is None:
        raise NotWanted
    attempt = Attempt.as_read(delivery.response)
    document = attempt.document
    with wording.speaking(document.language):
        pdf = _pdf(attempt)
        words = Words(
            subject=_("Your result: %(title)s") % {"title": document.title},
            title=document.title,
            paragraphs=[_("Thank you for taking part.")],
            report=_emailed_report(attempt),
            button=_("See your result"),
            link=absolute(attempt.url("result")),
            small_print=[
                *[_("Your report is attached.")] * bool(pdf),
                _("This link is yours alone. Please do not pass it on."),
                _("If it was not you who answered, you can ignore this email."),
            ],
        )
    return _letter(attempt.response.email, words, document, pdf)


def _subject_report(subject: Subject, address: str) -> Letter:
    rater = own_rater(subject)
    if not (subject.released and rater and rater.email == address):
        raise NotWanted
    panel = report_panel(subject)
    panel = in_language(panel, subject, _language_of(rater, panel.document))
    document = panel.document
    pdf = (pdf_name(document.title), report_pdf(panel).content) if document.settings.pdf else None
    with wording.speaking(document.language):
        words = Words(
            subject=_("Your feedback report: %(title)s") % {"title": document.title},
            title=document.title,
            paragraphs=[_("Your feedback report is ready.")],
            report=report_body(panel),
            button=_("See your result"),
            link=subject.url + f"?lang={document.language}" * (len(document.languages) > 1),
            small_print=[
                *[_("Your report is attached.")] * bool(pdf),
                _("This link is yours alone. Please do not pass it on."),
            ],
        )
    return _letter(address, words, document, pdf)


def _emailed_report(attempt: Attempt) -> EmailedReport | None:
    """Anyone can type anyone's address, so a report that repeats a link of theirs is left out."""
    report, response = flow_for(attempt.document).feedback.email(attempt), attempt.response
    links = LINKABLE.findall(f"{response.name} {response.answers}")
    return None if report and any(link in report.text for link in links) else report


def _pdf(attempt: Attempt) -> tuple[str, bytes] | None:
    if not attempt.document.settings.pdf:
        return None
    try:
        download = flow_for(attempt.document).feedback.pdf(attempt, for_author=False)
    except Http404:
        return None
    return pdf_name(attempt.document.title), download.content


def _notice(delivery: Delivery) -> Letter:
    """The author's notice. It has no answers or names, since a sent email cannot be erased."""
    assessment, count = delivery.assessment, delivery.count
    document = live_document(assessment)
    if document is None or not (assessment.emails_author and assessment.owner.is_active):
        raise NotWanted
    title, news = _title(document), f"{count:,} new response{pluralize(count)}"
    total = assessment.responses.completed().count()
    words = Words(
        subject=f"{news}: {title}",
        title=title,
        paragraphs=[f"You have {news}, and {total:,} in all."],
        button="See the results",
        link=absolute(reverse("results", args=[assessment.pk])),
        small_print=["To stop these emails, open the Share tab, then Email and webhooks."],
    )
    return _letter(assessment.owner.email, words)


def _test(delivery: Delivery) -> Letter:
    assessment = delivery.assessment
    words = Words(
        subject="A test from Formwright",
        title="Email works",
        paragraphs=["This came the same way that invitations, reports and notices will."],
        button="Back to Formwright",
        link=absolute(reverse("delivery", args=[assessment.pk])),
    )
    return _letter(assessment.owner.email, words)


def _title(document: Document) -> str:
    return flow_for(document).admission.for_anyone(document).title


def _letter(
    to: str, words: Words, document: Document | None = None, pdf: tuple[str, bytes] | None = None
) -> Letter:
    """With no document it is from Formwright to the author."""
    parts = [words.title, *words.paragraphs, words.report.text if words.report else ""]
    parts += [f"{words.button}:\n{words.link}", *words.small_print]
    if words.opt_out_link:
        parts.append(f"{words.opt_out}:\n{words.opt_out_link}")
    theme = document.theme if document else resolve_theme(presets.DEFAULT)
    context = {"words": words, "document": document, "theme": theme, "paper": theme.paper}
    html = render_to_string("mail/letter.html", context)
    text = "\n\n".join(filter(None, [*parts, theme.footer])) + "\n"
    return Letter(to, words.subject, text, html, document is not None, pdf, words.opt_out_link)


WRITERS[Delivery.Kind.INVITATION] = WRITERS[Delivery.Kind.REMINDER] = _invitation
WRITERS[Delivery.Kind.REPORT] = _report
WRITERS[Delivery.Kind.NOTICE] = _notice
WRITERS[Delivery.Kind.TEST] = _test
