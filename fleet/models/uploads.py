from django.db import models

from campaign.models import Member
from rules.stored import restore
from rules.voyage.catalog_changes import ALL_COLUMNS, CatalogFile
from rules.voyage.items import ItemSpec


class CatalogUpload(models.Model):
    """The items of the last file that a Master sent, kept from preview to confirmation. It is not game state."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    file_name = models.TextField()
    stored_specs = models.JSONField()
    columns = models.JSONField(default=list)
    skipped_columns = models.JSONField(default=list)

    @property
    def file(self) -> CatalogFile:
        specs = [restore(ItemSpec, stored) for stored in self.stored_specs]
        return CatalogFile(specs, self.columns or ALL_COLUMNS, self.skipped_columns)
