from typing import Any

from django.db.models import QuerySet
from rest_framework.serializers import DateField

from campaign.api import Input, Row, Search, listing
from campaign.models import Campaign, Member
from campaign.selectors.people import members_ever
from fleet.models import Fleet
from fleet.selectors.fleets import fleets
from fleetvoyage.views.search import of_fleet
from forum.api.shapes import PostSerializer
from forum.models import Post
from forum.selectors.posts import threads
from forum.selectors.search import search


class SearchFilterSerializer(Input):
    q = Search(
        "Every word must be in the post, its loot, hints or image descriptions, whatever the width, case or kana."
    )
    author_id = Row(members_ever, source="author", required=False)
    fleet_id = Row(fleets, source="fleet", required=False, help_text="In its voyages and its port log.")
    thread_id = Row(threads, source="thread", required=False)
    since = DateField(required=False, help_text="On or after this day, in your time zone.")
    until = DateField(required=False, help_text="On or before this day.")


@listing("campaigns/{campaign_id}/search", PostSerializer, SearchFilterSerializer)
def search_posts(
    viewer: Member, campaign: Campaign, q: str = "", fleet: Fleet | None = None, **limits: Any
) -> QuerySet[Post]:
    """Search the posts that you may read"""
    found = search(viewer, q, **limits)
    return of_fleet(found, fleet) if fleet else found
