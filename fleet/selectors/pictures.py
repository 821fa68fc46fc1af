from campaign.models import Picture
from fleet.models.pictures import Flag


def flags_in(campaign_id: int) -> dict[int, Picture]:
    """The campaign's uploaded flags, by fleet id."""
    flags = Flag.objects.filter(fleet__campaign=campaign_id).select_related("picture")
    return {flag.fleet_id: flag.picture for flag in flags}
