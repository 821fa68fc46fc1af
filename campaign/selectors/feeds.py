from campaign.hashing import hashed
from campaign.models import Campaign, FeedKey, Member
from campaign.selectors.lens import private_to


def feed_key_of(viewer: Member) -> FeedKey | None:
    return FeedKey.objects.filter(private_to(viewer, "member")).first()


def may_read_feed(campaign: Campaign, key: str) -> bool:
    keys = FeedKey.objects.filter(member__campaign=campaign, member__left_at=None)
    return campaign.open_to_spectators or keys.filter(key_hash=hashed(key)).exists()
