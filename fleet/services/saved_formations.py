from collections.abc import Sequence
from dataclasses import asdict

from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.services import audiences
from campaign.services.staleness import gone
from campaign.writing import Turn, write
from fleet.events import formations as events
from fleet.models import Fleet, SavedFormation
from fleet.selectors.formations import owned_by
from fleet.services.moves import require
from rules import Refusal
from rules.typed import checked_name, chosen
from rules.voyage.formation import Placement, placement_problems, require_legal
from rules.voyage.lineups import Kept
from rules.voyage.moves import Move

MOST_SAVED = 30


@write
def save_formation(turn: Turn, fleet: Fleet, name: str, placements: Sequence[Placement]) -> Event:
    """Saving under a name that is taken replaces that formation."""
    require(turn, fleet, Move.SAVE_FORMATION)
    return keep_formation(turn, fleet, name, placements)


def keep_formation(turn: Turn, fleet: Fleet, name: str, placements: Sequence[Placement]) -> Event:
    turn.require_in_person()
    name, owned = checked_name(name), owned_by(fleet)
    require_legal(list(placement_problems(placements, owned)))
    if SavedFormation.objects.filter(fleet=fleet).exclude(name=name).count() >= MOST_SAVED:
        raise Refusal("too_many_formations", _("A fleet keeps at most %(limit)s formations."), limit=MOST_SAVED)
    lineup = [asdict(Kept(each.item_id, each.parent_id, owned[each.item_id].name)) for each in chosen(placements)]
    saved, _is_new = SavedFormation.objects.update_or_create(
        campaign=turn.campaign, fleet=fleet, name=name, defaults={"stored_lineup": lineup}
    )
    player = audiences.only(turn, [fleet.player])
    return turn.record(events.SAVED, audience=player, fleet_id=fleet.pk, saved_formation_id=saved.pk, name=name)


@write
def delete_formation(turn: Turn, fleet: Fleet, name: str) -> Event:
    require(turn, fleet, Move.SAVE_FORMATION)
    deleted, _by_model = SavedFormation.objects.filter(fleet=fleet, name=name).delete()
    if not deleted:
        raise gone()
    return turn.record(events.DELETED, audience=audiences.only(turn, [fleet.player]), fleet_id=fleet.pk, name=name)
