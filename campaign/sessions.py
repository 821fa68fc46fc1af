"""Django's database sessions and their users, read by compiled queries, since every request starts with both."""

from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaign.compiled import compiled
from campaign.models import User
from campaign.outages import is_outage

BACKEND = "campaign.sessions.Accounts"


@compiled
def _stored(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


@compiled
def _account(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)


class Accounts(ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        return next(filter(self.user_can_authenticate, _account(user_id)), None)


# Its name salts the signature of what it stores.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        stored: dict[str, Any] = super().load()
        # Sessions of version 0.1 name Django's own backend, and would be signed out.
        return stored | {BACKEND_SESSION_KEY: BACKEND} if BACKEND_SESSION_KEY in stored else stored

    def save(self, must_create: bool = False) -> None:
        """A page is still shown if only its session cannot be saved. Django would answer that the session is gone."""
        try:
            super().save(must_create)
        except UpdateError as error:
            if not is_outage(error.__context__):
                raise

    def _get_session_from_db(self) -> Session | None:
        for session in _stored(self.session_key or ""):
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None
