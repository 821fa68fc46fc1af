from django.db import models


class DemoMark(models.Model):
    """Its one row says that this database holds the demo, whose passwords are public."""

    played_at = models.DateTimeField(auto_now_add=True)


class Restore(models.Model):
    """One restore in this site's past. The next one reads these, to tell whether this site knows more than a backup."""

    restored_at = models.DateTimeField()
    backup_made_at = models.DateTimeField()
    # True if accounts and keys were carried over from the site that it replaced, so no change to them was lost.
    carried_over = models.BooleanField()
