from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from campaign.models import Picture
from campaign.pictures import CONTENT_TYPE
from campaign.selectors.visibility import pictures
from campaign.views.acting import find


def picture(request: HttpRequest, picture_id: int) -> HttpResponse:
    """A browser keeps its copy, but asks each time: whoever may no longer see the picture no longer does."""
    _viewer, found = find(request, Picture, picture_id, pictures)
    return get_conditional_response(request, _etag(found)) or file_of(found)


def file_of(found: Picture) -> HttpResponse:
    try:
        with default_storage.open(found.file) as file:
            return HttpResponse(file.read(), content_type=CONTENT_TYPE, headers={"ETag": _etag(found)})
    except FileNotFoundError:
        raise Http404 from None


def _etag(found: Picture) -> str:
    return f'"{found.file}"'
