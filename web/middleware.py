"""What happens around every page: language, headers, signing in, and asking first."""

from collections.abc import AsyncIterator, Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.handlers.asgi import ASGIRequest
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone, translation
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from campaign.models import User
from campaign.outages import is_outage
from web.forms import Unanswered
from web.held_files import fields_to_repeat
from web.pages import may_spectate
from web.unsent_forms import sign_in_to_resend

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
_NOT_REPEATED = ("question_answer", "question_asked")


class SessionsThroughOutages(SessionMiddleware):
    """Ignore a failure to save a session in an outage, such as a full disk. Django would say that it is gone."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except SessionInterrupted as error:
            if not _follows_outage(error):
                raise
        patch_vary_headers(response, ["Cookie"])
        return response


def _follows_outage(error: BaseException | None) -> bool:
    return error is not None and (is_outage(error) or _follows_outage(error.__context__))


def reader_preferences(get_response: Handler) -> Handler:
    def in_the_readers_language_and_zone(request: HttpRequest) -> HttpResponse:
        user = request.user
        if user.is_authenticated and user.language:
            translation.activate(user.language)
        with timezone.override(user.time_zone if user.is_authenticated else None):
            return get_response(request)

    return in_the_readers_language_and_zone


def read_files_whole(get_response: Callable[[HttpRequest], HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Read a static file in the request's thread. Under ASGI, Django sends only asynchronous streams as they are."""

    async def as_stream(content: bytes) -> AsyncIterator[bytes]:
        yield content

    def read_whole(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if isinstance(response, FileResponse) and isinstance(request, ASGIRequest):
            response.streaming_content = as_stream(response.getvalue())
        return response

    return read_whole


def content_security_policy(get_response: Handler) -> Handler:
    def guarded(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        response.headers.setdefault("X-Robots-Tag", "noindex, nofollow")
        if "Cache-Control" not in response:
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return guarded


class SignInRequired(LoginRequiredMiddleware):
    """Ask a visitor to sign in. A posted form is kept to be sent again, and a poll gets 403 in place of a page."""

    def process_view(self, request: HttpRequest, view_func: Any, view_args: Any, view_kwargs: Any) -> Any:
        # On these pages `viewer_in` decides, since only it learns which campaign is asked for.
        if may_spectate(request):
            return None
        to_sign_in = super().process_view(request, view_func, view_args, view_kwargs)
        if to_sign_in and "HX-Request" in request.headers:
            return HttpResponse(status=403)
        return sign_in_to_resend(request) if to_sign_in and request.method == "POST" else to_sign_in

    def process_exception(self, request: HttpRequest, exception: Exception) -> Any:
        """Ask a visitor to sign in on a 404 too, so that private pages and missing ones look alike."""
        if isinstance(exception, Http404) and may_spectate(request) and not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        return None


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


class AskFirst(MiddlewareMixin):
    """Show the question of a view that raised `Unanswered`, with the posted form in hidden fields."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Unanswered):
            return None
        owner = request.user if isinstance(request.user, User) else None
        sent = [(name, value) for name, value in fields_to_repeat(request, owner) if name not in _NOT_REPEATED]
        context = {"question": exception.question, "sent": sent, "has_changed": "question_asked" in request.POST}
        return render(request, "parts/question.html", context)
