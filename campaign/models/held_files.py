from django.db import models

from campaign.models.people import User


class HeldFile(models.Model):
    """An upload whose form did not get through. It is never served: its owner can only send it again."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    # The SHA-256 of its content, by which a page names it.
    digest = models.CharField(max_length=64)
    name = models.CharField(max_length=255)
    size = models.PositiveIntegerField()
    until = models.DateTimeField()
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "digest"], name="one_held_file_per_digest")]
