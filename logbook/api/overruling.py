from typing import Any

from campaign.api import Count, Id, Seen, act
from campaign.api.shapes import ReasonSerializer
from campaign.models import Event
from campaign.writing import Caller
from logbook.models import Offer, Voyage
from logbook.services import overruling as services
from rules.voyage.moves import Move


class ValueOverruleSerializer(ReasonSerializer):
    value = Count(required=True, help_text="What the fleet is to submit.")
    seen = Seen()


class CrewOverruleSerializer(ReasonSerializer):
    item_id = Id(source="unit_id", help_text="The unit.")
    crew = Count(required=True, help_text="Up to its required crew.")
    seen = Seen()


@act(
    "offers/{offer_id}/overrule-value",
    ValueOverruleSerializer,
    Move.OVERRULE,
    example={"value": 9, "reason": "The pilot knows this reef."},
)
def overrule_value(caller: Caller, offer: Offer, **fields: Any) -> Event:
    """Overrule the value of an open offer

    The difference is kept as the offer's `modifier`, so leaving a unit out still tells.
    """
    return services.overrule_value(caller, offer.voyage, offer, **fields)


@act(
    "voyages/{voyage_id}/overrule-crew",
    CrewOverruleSerializer,
    Move.OVERRULE,
    example={"item_id": 12, "crew": 2, "reason": "One swam back."},
)
def overrule_crew(caller: Caller, voyage: Voyage, **fields: Any) -> Event:
    """Overrule a unit's living crew

    The fleet's people follow, and so does whether the unit operates.
    """
    return services.overrule_crew(caller, voyage, **fields)
