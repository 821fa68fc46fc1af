from django.core.files.storage import default_storage
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from campaign.models import Member, Picture
from campaign.pictures import CONTENT_TYPE
from campaign.selectors.visibility import visible_to
from campaign.views.acting import find


def picture(request: HttpRequest, picture_id: int) -> HttpResponse:
    """A browser keeps its copy, but asks each time: whoever may no longer see the picture no longer does."""
    _viewer, found = find(request, Picture, picture_id, _pictures)
    etag = f'"{found.file}"'
    if unchanged := get_conditional_response(request, etag):
        return unchanged
    try:
        with default_storage.open(found.file) as file:
            return HttpResponse(file.read(), content_type=CONTENT_TYPE, headers={"ETag": etag})
    except FileNotFoundError:
        raise Http404 from None


def _pictures(viewer: Member) -> QuerySet[Picture]:
    return Picture.objects.filter(visible_to(viewer))
