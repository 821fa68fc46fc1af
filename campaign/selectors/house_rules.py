from dataclasses import dataclass

from campaign.events import HOUSE_RULES_CHANGED
from campaign.models import Event, Member
from campaign.selectors.visibility import events
from rules.voyage.house import SETTINGS


@dataclass(frozen=True)
class Amendment:
    """`changes` holds each setting's label, and its value before and after."""

    event: Event
    changes: list[tuple[str, str, str]]


def amendments(viewer: Member) -> list[Amendment]:
    """Every change of the house rules, newest first."""
    changes = events(viewer).filter(kind=HOUSE_RULES_CHANGED.name).select_related("actor__user").reverse()
    return [Amendment(event, _in_words(event)) for event in changes]


def _in_words(event: Event) -> list[tuple[str, str, str]]:
    changes = event.data["changes"]
    return [
        (setting.label, setting.show(changes[name][0]), setting.show(changes[name][1]))
        for name, setting in SETTINGS.items()
        if name in changes
    ]
