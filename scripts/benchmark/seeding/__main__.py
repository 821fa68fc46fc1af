"""usage: python -m scripts.benchmark.seeding small | large | crowd | sign-in"""

import gc
import json
import os
import sys
from dataclasses import asdict

import django


def main(task: str) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "fleetvoyage.settings"
    gc.set_threshold(20_000)
    django.setup()
    from campaign.models import Campaign
    from scripts.benchmark.cast import SIZES
    from scripts.benchmark.seeding import campaigns

    if task == "sign-in":
        print(json.dumps([asdict(campaigns.sign_in(campaign)) for campaign in Campaign.objects.order_by("pk")]))
    elif task == "crowd":
        campaigns.seed_crowd()
    else:
        campaigns.seed_campaign(SIZES[task])


main(sys.argv[1])
