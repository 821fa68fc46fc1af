from typing import Any

from campaign.api import Ids, Input, Output, Row, act, read
from campaign.api.shapes import NewNotesSerializer, NotesSerializer
from campaign.models import Campaign, Event, Member
from campaign.selectors.people import members, members_ever
from campaign.writing import Caller
from logbook.models import Voyage
from logbook.selectors import handover as selectors
from logbook.services import handover as services


class HandoverOptionsSerializer(Output):
    master_ids = Ids(help_text="The Masters who could run it. Empty if you may not hand it over.")


class VoyageHandoverSerializer(Input):
    master_id = Row(members, source="master", allow_null=True, help_text="Null leaves it to any Master.")


class HandoverSerializer(Input):
    former_id = Row(members_ever, source="former", help_text="Yourself, or for the owner anyone.")
    master_id = Row(members, source="master")


@read("voyages/{voyage_id}/notes", NotesSerializer)
def get_voyage_notes(viewer: Member, voyage: Voyage) -> object:
    """Your notes on a voyage

    They are empty for anyone but the Master in charge.
    """
    return selectors.voyage_notes(viewer, voyage) or {}


@act("voyages/{voyage_id}/notes", NewNotesSerializer, method="PUT", example={"text": "The wreck is bait.", "seen": 0})
def keep_voyage_notes(caller: Caller, voyage: Voyage, **fields: Any) -> Event:
    """Replace your notes on a voyage

    Take charge of it first, by handing it over to yourself.
    """
    return services.keep_voyage_notes(caller, voyage, **fields)


@read("voyages/{voyage_id}/handover-options", HandoverOptionsSerializer)
def get_handover_options(viewer: Member, voyage: Voyage) -> dict[str, Any]:
    """To whom you may hand a voyage"""
    masters = selectors.masters(viewer) if selectors.may_hand_over_voyage(viewer, voyage) else []
    return {"master_ids": [master.pk for master in masters if selectors.could_run_voyage(master, voyage)]}


@act("voyages/{voyage_id}/hand-over", VoyageHandoverSerializer, example={"master_id": 2})
def hand_over_voyage(caller: Caller, voyage: Voyage, master: Member | None) -> Event:
    """Put a Master in charge of a voyage

    They get its notes, and whatever it asks of the Masters is claimed for them.
    """
    return services.hand_over_voyage(caller, voyage, master)


@act("campaigns/{campaign_id}/handovers", HandoverSerializer, example={"former_id": 1, "master_id": 2})
def hand_over_all(caller: Caller, campaign: Campaign, former: Member, master: Member) -> Event:
    """Pass all of a Master's voyages, guests and claims to another

    What concerns the new Master's own fleet stays behind, and is counted in `data.left`.
    """
    return services.hand_over_all(caller, former, master)
