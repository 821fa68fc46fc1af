from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError

from campaign.outages import is_outage


# Its name salts the signature of what it stores.
class SessionStore(db.SessionStore):
    def save(self, must_create: bool = False) -> None:
        """On a full disk a page is still shown. Django would answer that the session is gone."""
        try:
            super().save(must_create)
        except UpdateError as error:
            if not is_outage(error.__context__):
                raise
