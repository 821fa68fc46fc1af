from django.db import models
from django.utils import timezone

from campaign.models import User


class Draft(models.Model):
    """One saving of a prose box. It is never overwritten: a later one names those that it replaces.

    It belongs to the account, not the member, so no one who views a campaign as that member comes near it.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    # Chosen by the browser.
    token = models.CharField(max_length=64)
    # The address that its form is sent to, then `#` and the box's id.
    place = models.CharField(max_length=255, blank=True)
    # The address and title of the page that it was written on.
    page = models.CharField(max_length=255, blank=True)
    title = models.CharField(max_length=255, blank=True)
    # Blank once it is replaced or posted. The row lingers, so that a request that arrives late cannot revive it.
    text = models.TextField(blank=True)
    # The voice and the readers, as a query string: a secret must not come back as a public post.
    choices = models.TextField(blank=True)
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "token"], name="one_draft_per_token")]
