from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError

from campaign.outages import is_outage


# Keep this class's name: Django salts the signatures of stored sessions with it.
class SessionStore(db.SessionStore):
    def save(self, must_create: bool = False) -> None:
        """Ignore a failure to save during an outage, such as a full disk. Django would say that the session is gone."""
        try:
            super().save(must_create)
        except UpdateError as error:
            if not is_outage(error.__context__):
                raise
