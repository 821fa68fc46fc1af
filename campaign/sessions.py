"""Django's database sessions, read by a compiled query, since every request starts with one."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaign.compiled import compiled


@compiled
def _stored(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


# Its name salts the signature of what it stores.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        for session in _stored(self.session_key or ""):
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None
