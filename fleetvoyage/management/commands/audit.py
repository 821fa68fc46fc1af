from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaign import kinds
from campaign.models import Campaign
from campaign.writing import locked


class Command(BaseCommand):
    help = "Recompute every balance, item and roll from history; exit 1 on any mismatch."

    def handle(self, *args: Any, **options: Any) -> None:
        campaign_ids = list(Campaign.objects.order_by("pk").values_list("pk", flat=True))
        mismatches = 0
        for campaign_id in campaign_ids:
            # Under the lock, so that a running site cannot move between two of the reads.
            with locked(campaign_id) as turn:
                for audit in kinds.AUDITS:
                    for mismatch in audit(turn.campaign):
                        mismatches += 1
                        self.stdout.write(f"Campaign {campaign_id}: {mismatch}.")
        if mismatches:
            raise CommandError(f"Mismatches: {mismatches}.")
        self.stdout.write(f"Clean. Campaigns audited: {len(campaign_ids)}.")
