from urllib.parse import urlsplit

from django import template
from django.conf import settings

from assessments.delivery import mail, outbox
from assessments.delivery.announcing import report_not_sent, who_gets_reports, will_email_report
from assessments.delivery.chats import chat_at
from assessments.models import Assessment

register = template.Library()
register.filter("is_emailed", will_email_report)
register.filter(report_not_sent)
register.filter(who_gets_reports)
register.filter("chat", chat_at)
register.simple_tag(mail.is_set_up, name="can_email")


@register.simple_tag
def retention_days() -> int:
    return int(settings.RETENTION_DAYS)


@register.filter
def host(url: str) -> str:
    return urlsplit(url).netloc


@register.filter
def undelivered(assessment: Assessment) -> int:
    return outbox.troubled(assessment.deliveries.all()).count()
