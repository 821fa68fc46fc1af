"""Serving a picture to those who may see it."""

from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import etag

from campaign.models import Member, Picture
from campaign.pictures import CONTENT_TYPE
from campaign.visibility import pictures
from web.api.operations import read, subject
from web.pages import find


def picture(request: HttpRequest, picture_id: int) -> HttpResponse:
    _viewer, found = find(request, Picture, picture_id, pictures)
    return served(request, found)


@etag(lambda request, found: _etag(found))
def served(request: HttpRequest, found: Picture) -> HttpResponse:
    """Serve a picture. A browser may cache it but must ask each time, so that losing access takes effect at once."""
    return file_of(found)


def file_of(found: Picture) -> HttpResponse:
    try:
        with default_storage.open(found.file) as file:
            return HttpResponse(file.read(), content_type=CONTENT_TYPE, headers={"ETag": _etag(found)})
    except FileNotFoundError:
        raise Http404 from None


def _etag(found: Picture) -> str:
    return f'"{found.file}"'


subject("picture_id", Picture, pictures)


@read("pictures/{picture_id}", None, media_type=CONTENT_TYPE)
def get_picture(viewer: Member, picture: Picture) -> HttpResponse:
    """A picture's file"""
    return file_of(picture)
