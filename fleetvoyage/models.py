from django.db import models


class DemoMark(models.Model):
    """Its one row says that this database holds the demo, whose passwords are public."""

    played_at = models.DateTimeField(auto_now_add=True)
