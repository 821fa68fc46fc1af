from django.urls import reverse

from tests.pages.reading import open_page


def page_of(person, route, *args, query=""):
    return open_page(person.client, reverse(route, args=[person.member.campaign_id, *args]) + query)
