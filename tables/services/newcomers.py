"""Making a character for a table, and seating it there."""

from collections.abc import Callable
from dataclasses import replace

from django.db import transaction

from campaign.models import Event
from campaign.writing import Caller
from tables.models import Character, Table
from tables.services.seating import take_seat


@transaction.atomic
def make_and_seat(caller: Caller, table: Table, make: Callable[[Caller], Event]) -> Event:
    """Both or neither, so that a character whom the table refuses can be changed on the same form."""
    character = Character.objects.get(pk=make(caller).data["character_id"])
    return take_seat(replace(caller, key=f"{caller.key}-seat"), table, character)
