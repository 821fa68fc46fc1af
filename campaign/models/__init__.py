from campaign.models.dice import Cup, Roll, Seed
from campaign.models.feeds import FeedKey
from campaign.models.fields import TermField
from campaign.models.held_files import HeldFile
from campaign.models.log import Audience, Event, Job, Receipt, Void, Waiting
from campaign.models.people import Campaign, Invitation, Member, OneTimeLink, User
from campaign.models.pictures import Picture
from campaign.models.tokens import Token

__all__ = [
    "Audience",
    "Campaign",
    "Cup",
    "Event",
    "FeedKey",
    "HeldFile",
    "Invitation",
    "Job",
    "Member",
    "OneTimeLink",
    "Picture",
    "Receipt",
    "Roll",
    "Seed",
    "TermField",
    "Token",
    "User",
    "Void",
    "Waiting",
]
