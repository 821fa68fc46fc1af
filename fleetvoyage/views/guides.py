from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from fleetvoyage import guides


@login_not_required
@require_safe
def guide(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, "guides/guide.html", {"name": name, "guide": guides.guide(name, get_language())})
