from campaign.models.dice import Cup, Roll, Seed
from campaign.models.fields import TermField
from campaign.models.log import Audience, Event, Job, Receipt, Waiting
from campaign.models.people import Campaign, Invitation, Member, OneTimeLink, User

__all__ = [
    "Audience",
    "Campaign",
    "Cup",
    "Event",
    "Invitation",
    "Job",
    "Member",
    "OneTimeLink",
    "Receipt",
    "Roll",
    "Seed",
    "TermField",
    "User",
    "Waiting",
]
