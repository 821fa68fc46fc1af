from campaign.models.dice import Cup, Roll, Seed
from campaign.models.fields import TermField
from campaign.models.log import Audience, Event, Job, Receipt, Void, Waiting
from campaign.models.people import Campaign, Invitation, Member, OneTimeLink, User
from campaign.models.pictures import Picture

__all__ = [
    "Audience",
    "Campaign",
    "Cup",
    "Event",
    "Invitation",
    "Job",
    "Member",
    "OneTimeLink",
    "Picture",
    "Receipt",
    "Roll",
    "Seed",
    "TermField",
    "User",
    "Void",
    "Waiting",
]
