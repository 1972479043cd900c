"""A session cookie that owes nothing to the server's clock, which may be wrong, and be put right at any time.

A device stays in until its link is revoked, or until its browser drops the cookie.
"""

from datetime import UTC, datetime
from typing import Any

from flask import Flask
from flask.sessions import SecureCookieSessionInterface, SessionMixin
from itsdangerous import TimestampSigner, URLSafeTimedSerializer

# A date worked out from a slow clock could be past by the device's own. Most browsers shorten this one to 400 days.
_EXPIRES = datetime(2999, 1, 1, tzinfo=UTC)


class _SignerOfAnyAge(TimestampSigner):
    """Takes a signature from the past or the future. Signatures keep their time, so that older cookies still open."""

    def unsign(self, signed_value: str | bytes, max_age: int | None = None, return_timestamp: Any = False) -> Any:
        return super().unsign(signed_value, None, return_timestamp)


class AgelessSessions(SecureCookieSessionInterface):
    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer | None:
        serializer = super().get_signing_serializer(app)
        if serializer:
            serializer.signer = _SignerOfAnyAge
        return serializer

    def get_expiration_time(self, app: Flask, session: SessionMixin) -> datetime | None:
        return _EXPIRES if session.permanent else None
