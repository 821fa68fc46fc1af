from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.members import view_as
from campaign.models import Member
from campaign.writing import Caller
from logbook import scenes
from logbook.models import Scene
from rules.voyage.flow import SceneTerms
from rules.voyage.terms import MainAction


@pytest.fixture
def goes_away():
    return lambda person: Member.objects.filter(pk=person.member.pk).update(away_until=timezone.now() + timedelta(3))


@pytest.fixture
def standing_in():
    """A new request from a Master, as a player."""
    return lambda master, player: Caller(view_as(master.viewer, player.viewer))


@pytest.fixture
def meet():
    """Two new fleets agree on a scene, and owe their formations."""

    def begin(one, other, **terms):
        terms = SceneTerms(MainAction.COMBAT, stakes="面目", place=7, time=7, **terms)
        scenes.propose_scene(one.call, one.found(), other.found(), terms)
        scenes.accept_scene(other.call, Scene.objects.latest("pk"))
        return Scene.objects.latest("pk")

    return begin
