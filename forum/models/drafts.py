from django.db import models
from django.utils import timezone

from campaign.models import User


class Draft(models.Model):
    """A whole form, as one open page last saved it. A page that takes it up saves its own, and names this as replaced.

    It belongs to the account, not the member, so no one who views a campaign as that member comes near it.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    # Chosen by the page, which counts its changes in `revision`.
    token = models.CharField(max_length=64)
    revision = models.PositiveIntegerField(default=0)
    # The address that its form is sent to, then `#` and the id of a box in it.
    place = models.CharField(max_length=255, blank=True)
    # The address and title of the page that it was written on.
    page = models.CharField(max_length=255, blank=True)
    title = models.CharField(max_length=255, blank=True)
    # {name: [values]}. None once it is replaced or posted: the row stays, so that a device's copy cannot revive it.
    fields = models.JSONField(null=True)
    # The words among its fields, to read when the form is no longer there.
    text = models.TextField(blank=True)
    # {field name: {"id", "name"}}. The files themselves stay on the device on which they were chosen.
    files = models.JSONField(default=dict)
    # Its form's idempotency key, the same on every device, so that only one of them can post it.
    key = models.CharField(max_length=64, blank=True)
    # The browser's digest of the stored text that the form edits, if it edits any.
    basis = models.CharField(max_length=64, blank=True)
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "token"], name="one_draft_per_token")]

    @property
    def name(self) -> str:
        """How a form, or a later draft, points to this revision of it."""
        return f"{self.token}.{self.revision}"
