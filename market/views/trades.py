from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


def trades(request: HttpRequest, fleet_id: int) -> HttpResponse:
    return redirect("fleet", fleet_id)
