from collections.abc import Collection

from campaign.models import Audience, Member
from campaign.writing import Turn


def masters(turn: Turn, *, parties: Collection[Member] = (), readers: Collection[Member] = ()) -> Audience:
    """The Masters and `readers`. A Master among `parties` has a fleet in the matter, and is left out."""
    audience = Audience.objects.create(campaign=turn.campaign, masters=True)
    audience.parties.add(*parties)
    audience.readers.add(*readers)
    return audience


def only(turn: Turn, readers: Collection[Member]) -> Audience:
    audience = Audience.objects.create(campaign=turn.campaign, masters=False)
    audience.readers.add(*readers)
    return audience
