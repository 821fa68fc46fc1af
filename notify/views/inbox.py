from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.outages import incidental_write
from campaign.selectors.absence import is_absent
from campaign.selectors.inbox import advise
from campaign.selectors.people import memberships
from campaign.views.acting import user_of
from notify.selectors.inbox import MOST_NOTICES, excerpts, latest_notices, moves, stories
from notify.selectors.webhooks import broken_webhooks
from notify.services.notices import mark_seen


def inbox(request: HttpRequest) -> HttpResponse:
    members = list(memberships(user_of(request)))
    told = latest_notices(members)
    quoted = excerpts(members, told)
    new = [notice for notice in told if notice.seen_at is None]
    context = {
        "members": members,
        "absences": [member for member in members if is_absent(member)],
        "broken_webhooks": broken_webhooks(members),
        "owed": advise(members, moves(members)),
        "new": stories(members, new, quoted),
        "has_more": len(new) == MOST_NOTICES,
        "earlier": stories(members, [notice for notice in told if notice.seen_at], quoted),
    }
    response = render(request, "notify/inbox.html", context)
    with incidental_write():
        mark_seen([notice.pk for notice in new])
    return response
