"""An open page polls by post and event numbers, which come again after a restore. Such a page is reloaded."""

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRefresh

from campaign.middleware import Handler


def reload_outdated_pages(get_response: Handler) -> Handler:
    """Answer a poll with a reload if its page was drawn before the latest restore, or shows something that is gone."""

    def checked(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (request.resolver_match and (request.resolver_match.url_name or "").endswith("_live")):
            return response
        viewer = getattr(request, "viewer", None)
        if response.status_code == 404:
            response.headers["HX-Refresh"] = "true"
        elif viewer and request.GET.get("restored", "0") != str(viewer.campaign.restore_mark):
            return HttpResponseClientRefresh()
        return response

    return checked
