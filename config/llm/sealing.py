"""Encrypts API keys with the installation's secret key, so the database alone reveals none."""

import base64

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac


def seal(secret: str) -> str:
    return _fernet().encrypt(secret.encode()).decode() if secret else ""


def unseal(sealed: str) -> str | None:
    """None if it was sealed under another secret key."""
    try:
        return _fernet().decrypt(sealed).decode() if sealed else ""
    except InvalidToken:
        return None


def _fernet() -> Fernet:
    key = salted_hmac("config.llm.sealing", "key", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
