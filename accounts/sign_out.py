"""Signing out, and clearing the device when a sign-in ends. `static/sign-out.js` does what headers cannot."""

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from web.middleware import Handler
from web.pages import next_path
from web.unsent_forms import is_deleted_writer

# `draft-stores.js` keeps a cookie whose name begins so while the device has a draft that the server lacks.
UNSENT_COOKIE = "unsent_drafts"
_UNSENT_COOKIE_PATH = "/accounts/"
MOST_WRITERS = 20


def holds_unsent_drafts(request: HttpRequest) -> bool:
    return any(name.startswith(UNSENT_COOKIE) for name in request.COOKIES)


def clear_device(response: HttpResponse, *, keep_storage: bool) -> HttpResponse:
    """Ask the browser to forget its cached pages, and its storage: drafts, images, the worker and its subscription."""
    response["Clear-Site-Data"] = '"cache"' if keep_storage else '"cache", "storage"'
    return response


@login_not_required
@never_cache
def sign_out_page(request: HttpRequest) -> HttpResponse:
    """Sign out. If that would erase a draft that the server lacks, first ask whether to `keep` or `erase` it."""
    choice = request.POST.get("drafts", "")
    if request.method != "POST" and not request.user.is_authenticated:
        return redirect("login")
    if request.method != "POST" or (holds_unsent_drafts(request) and choice not in ("keep", "erase")):
        return render(request, "registration/sign_out.html", {"has_unsent": holds_unsent_drafts(request)})
    auth.logout(request)
    response = clear_device(redirect(next_path(request) or settings.LOGOUT_REDIRECT_URL), keep_storage=choice == "keep")
    for name in request.COOKIES if choice == "erase" else ():
        if name.startswith(UNSENT_COOKIE) and name.isidentifier():
            response.delete_cookie(name, path=_UNSENT_COOKIE_PATH)
    return response


def clear_after_ended_sign_in(get_response: Handler) -> Handler:
    """Clear the cached pages of a browser whose sign-in has ended. Its storage stays, as it may hold unsent typing."""

    def cleared(request: HttpRequest) -> HttpResponse:
        sent_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        has_ended = sent_key and not request.user.is_authenticated and request.session.session_key != sent_key
        response = get_response(request)
        return (
            clear_device(response, keep_storage=True) if has_ended and "Clear-Site-Data" not in response else response
        )

    return cleared


@login_not_required
@never_cache
def sign_in_state(request: HttpRequest) -> HttpResponse:
    """Tell `sign-out.js` whether anyone is signed in, and which writers of its drafts have deleted their accounts."""
    deleted = list(filter(is_deleted_writer, request.GET.getlist("writer")[:MOST_WRITERS]))
    return JsonResponse({"is_signed_in": request.user.is_authenticated, "deleted": deleted})
