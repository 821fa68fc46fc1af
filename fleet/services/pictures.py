from django.utils.translation import gettext as _

from campaign.images import CleanImage
from campaign.models import Event
from campaign.pictures import discard_picture, store_picture
from campaign.writing import Turn, write
from fleet.events import sheet as events
from fleet.models import Fleet
from fleet.models.pictures import Flag, Portrait
from fleet.services.moves import log, require
from rules import Refusal
from rules.voyage.moves import Move

# In pixels: enough for the sheet on a dense screen.
LONGEST_SIDE = 600


@write
def set_flag(turn: Turn, fleet: Fleet, image: CleanImage | None) -> Event:
    """With None, the fleet goes back to its signal flag."""
    require(turn, fleet, Move.DRESS)
    _take_down(Flag.objects.filter(fleet=fleet).first(), image)
    event = log(turn, fleet, events.FLAG_RAISED if image else events.FLAG_LOWERED)
    if image:
        Flag.objects.create(fleet=fleet, picture=store_picture(event, image))
    return event


@write
def set_portrait(turn: Turn, fleet: Fleet, image: CleanImage | None) -> Event:
    """Hang a portrait of the present leader, or with None take it down."""
    require(turn, fleet, Move.DRESS)
    leader = fleet.leaders.get(pk=fleet.leader_id or 0)
    _take_down(Portrait.objects.filter(leader=leader).first(), image)
    event = log(turn, fleet, events.PORTRAIT_HUNG if image else events.PORTRAIT_REMOVED, leader=leader.name)
    if image:
        Portrait.objects.create(leader=leader, picture=store_picture(event, image))
    return event


def _take_down(old: Flag | Portrait | None, new: CleanImage | None) -> None:
    if old:
        discard_picture(old.picture)
    elif new is None:
        raise Refusal("no_picture", _("There is no picture to remove."))
