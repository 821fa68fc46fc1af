from django.http import HttpResponse

from campaign.api import read, subject
from campaign.models import Member, Picture
from campaign.pictures import CONTENT_TYPE
from campaign.selectors.visibility import pictures
from campaign.views.pictures import file_of

subject("picture_id", Picture, pictures)


@read("pictures/{picture_id}", None, media_type=CONTENT_TYPE)
def get_picture(viewer: Member, picture: Picture) -> HttpResponse:
    """A picture's file"""
    return file_of(picture)
