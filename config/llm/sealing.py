"""Encrypts keys with the installation's secret key, so the database alone reveals none.

Name a field that holds one `sealed_…`, which is how a restore finds it.
"""

import base64
from typing import TYPE_CHECKING

from django.utils.crypto import salted_hmac

if TYPE_CHECKING:
    from cryptography.fernet import Fernet


def seal(secret: str) -> str:
    return _fernet().encrypt(secret.encode()).decode() if secret else ""


def unseal(sealed: str, secret_key: str | None = None) -> str | None:
    """None if it was sealed under another secret key."""
    from cryptography.fernet import InvalidToken

    try:
        return _fernet(secret_key).decrypt(sealed).decode() if sealed else ""
    except InvalidToken:
        return None


def _fernet(secret_key: str | None = None) -> "Fernet":
    from cryptography.fernet import Fernet

    key = salted_hmac("config.llm.sealing", "key", secret_key, algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
