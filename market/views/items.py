from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


def item(request: HttpRequest, item_id: int) -> HttpResponse:
    return redirect("home")
