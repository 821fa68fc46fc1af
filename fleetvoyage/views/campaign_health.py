from django.http import HttpRequest, HttpResponse

from campaign.selectors.waiting import waiting_in_campaign
from campaign.views.acting import page, viewer_in
from fleetvoyage.selectors import campaign_health as health


def campaign_health(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    if not viewer.is_master:
        return page(request, "masters/health.html", {})
    pace, paces = health.ruling_paces(viewer)
    context = {
        "pace": pace,
        "paces": paces,
        "latest_actions": health.LATEST_ACTIONS,
        "queued": waiting_in_campaign(viewer).filter(owed_by=None).count(),
        "stalled": health.stalled_voyages(viewer),
        "stalled_days": health.STALLED_DAYS,
        "grants": health.grants(viewer),
        "tallies": health.face_tallies(viewer),
    }
    return page(request, "masters/health.html", context)
