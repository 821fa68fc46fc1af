from typing import Any

from django import template

from campaign.models import Member
from fleet.models import Fleet
from logbook.port_offers import is_held_in_port, open_in_port, to_answer

register = template.Library()
register.filter(is_held_in_port)
register.filter(open_in_port)


@register.simple_tag
def port_offers_to_answer(viewer: Member, fleet: Fleet) -> dict[str, Any]:
    return to_answer(viewer, fleet)
