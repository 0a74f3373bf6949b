"""Every rate limit. None refuses opening a form, saving or submitting."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from config.limits.models import Count


@dataclass(frozen=True)
class Rate:
    """At most `most` in the `minutes` that follow the first."""

    name: str
    most: int
    minutes: int

    def of(self, *who: object) -> "Allowance":
        digest = salted_hmac(f"rate:{self.name}", ascii(who), algorithm="sha256")
        return Allowance(self, digest.hexdigest())


@dataclass(frozen=True)
class Allowance:
    rate: Rate
    key: str

    def used(self) -> int:
        return self._current().values_list("used", flat=True).first() or 0

    def is_used_up(self) -> bool:
        return self.used() >= self.rate.most

    def take(self) -> bool:
        """Uses one attempt, or returns False if none is left. It is safe across processes."""
        if self.is_used_up():  # so that refused attempts cost no write
            return False
        now = timezone.now()
        ends_at, own = now + timedelta(minutes=self.rate.minutes), Count.objects.filter(pk=self.key)
        with transaction.atomic():
            Count.objects.bulk_create([Count(self.key, ends_at=ends_at)], ignore_conflicts=True)
            own.filter(ends_at__lte=now).update(used=0, ends_at=ends_at)
            return bool(own.filter(used__lt=self.rate.most).update(used=F("used") + 1))

    def refund(self, number: int = 1) -> None:
        self._current().update(used=Greatest(F("used") - number, 0))

    def _current(self) -> QuerySet[Count]:
        return Count.objects.filter(pk=self.key, ends_at__gt=timezone.now())


def forget_ended() -> None:
    Count.objects.filter(ends_at__lte=timezone.now()).delete()


SIGN_IN = Rate("sign-in", 10, 15)  # to one account from one address
SIGN_IN_FROM_ADDRESS = Rate("sign-in from", 100, 15)
SIGN_IN_TO_ACCOUNT = Rate("sign-in to", 100, 15)
PASSWORD_CHANGE = Rate("password change", 10, 15)
LINK_PASSWORD = Rate("link password", 100, 5)  # see assessments.sharing.passwords
LINK_PASSWORD_IN_BROWSER = Rate("link password in browser", 10, 5)
SAME_GUESS = Rate("same guess", 1, 5)
RESULT_EMAILS = Rate("result emails", settings.RESULT_EMAILS_A_DAY, 24 * 60)  # from one plan
CHAT = Rate("chat", 12, 1)
API = Rate("api", 3000, 1)  # for each token
PLANNING = Rate("planning", 40, 5)
TOO_MUCH_PLANNING = "That is a lot of requests in a short time. Wait 5 minutes, then try again."
