"""A link's password, and the limit on guessing it.

A whole class can share one address. So only wrong passwords count, each just once however many
people copy it off a board, and every right one forgives several. Each browser has a far
smaller allowance of its own, so that one pupil cannot use up the class's.

A program that poses as many browsers can, and nothing tells its guesses from the class's. So each
link also has a spare password, which is too long to guess and therefore needs no limit.
"""

from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from assessments.document.values import fold
from assessments.models import Assessment
from assessments.models.assessment import LEGIBLE
from assessments.sharing.gate import Refused
from config.limits import rates

FORGIVEN = 5
SPARE_LENGTH = 12  # about 59 bits


class TooManyGuesses(Refused):
    pass


def spare_password(assessment: Assessment) -> str:
    """It changes whenever the password does."""
    secret = f"{assessment.pk} {fold(assessment.password)}"
    digest = salted_hmac("spare password", secret, algorithm="sha256").digest()
    letters = [LEGIBLE[byte % len(LEGIBLE)] for byte in digest[:SPARE_LENGTH]]
    return "-".join("".join(letters[first : first + 4]) for first in range(0, SPARE_LENGTH, 4))


def check_password(assessment: Assessment, typed: str, client: str, browser: str = "") -> None:
    """Guesses are counted by `client`, a network address, and by `browser`. Raises Refused."""
    given, password = fold(typed[:1000]), fold(assessment.password)
    if constant_time_compare(_letters(given), _letters(spare_password(assessment))):
        return
    who = (assessment.pk, password, client)  # so a new password starts a new count
    allowances = [rates.LINK_PASSWORD.of(*who), rates.LINK_PASSWORD_IN_BROWSER.of(*who, browser)]
    wrong = {guesses: guesses.used() for guesses in allowances}
    if any(used >= guesses.rate.most for guesses, used in wrong.items()):
        raise TooManyGuesses(
            _(
                "There have been too many wrong passwords. Wait a few minutes, or ask whoever "
                "gave you this link for the spare password."
            )
        )
    if given and constant_time_compare(given, password):
        for guesses in filter(wrong.get, allowances):
            guesses.refund(FORGIVEN)
        return
    if rates.SAME_GUESS.of(*who, given).take():
        for guesses in allowances:
            guesses.take()
    raise Refused(_("That is not the password. Check it and try again."))


def _letters(typed: str) -> str:
    return "".join(filter(str.isalnum, typed))
