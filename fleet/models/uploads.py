from django.db import models

from campaign.models import Member
from rules.stored import restore
from rules.voyage.items import ItemSpec


class CatalogUpload(models.Model):
    """The items of the last file that a Master sent, kept from preview to confirmation. It is not game state."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    file_name = models.TextField()
    stored_specs = models.JSONField()

    @property
    def specs(self) -> list[ItemSpec]:
        return [restore(ItemSpec, stored) for stored in self.stored_specs]
