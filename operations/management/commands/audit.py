from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaign.audit import AUDITS
from campaign.models import Campaign
from operations.bundles import snapshot


class Command(BaseCommand):
    help = "Recompute every balance, item and roll from history; exit 1 on any mismatch."

    def handle(self, *args: Any, **options: Any) -> None:
        campaign_ids = list(Campaign.objects.order_by("pk").values_list("pk", flat=True))
        mismatches = 0
        for campaign_id in campaign_ids:
            # Read a snapshot while the site goes on. On SQLite, the campaign's lock would stop every writer.
            with snapshot():
                campaign = Campaign.objects.get(pk=campaign_id)
                for audit in AUDITS:
                    for mismatch in audit(campaign):
                        mismatches += 1
                        self.stdout.write(f"Campaign {campaign_id}: {mismatch}.")
        if mismatches:
            raise CommandError(f"Mismatches: {mismatches}.")
        self.stdout.write(f"Clean. Campaigns audited: {len(campaign_ids)}.")
