from collections.abc import AsyncIterator, Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.handlers.asgi import ASGIRequest
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.cache import patch_cache_control

from campaign.api.problems import is_for_the_api
from campaign.rates import seconds_to_wait
from campaign.spectators import may_spectate
from campaign.views.recovery import sign_in_to_resend

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"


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


def limit_rates(get_response: Handler) -> Handler:
    """Per person. The API counts per token instead."""

    def limited(request: HttpRequest) -> HttpResponse:
        is_counted = not is_for_the_api(request) and request.user.is_authenticated
        if wait := is_counted and seconds_to_wait(f"user:{request.user.pk}"):
            context = {"wait": wait, "limit": settings.REQUESTS_PER_MINUTE}
            return HttpResponse(render_to_string("429.html", context), status=429, headers={"Retry-After": wait})
        return get_response(request)

    return limited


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
    """An expired sign-in loses no text, and a poll never swaps the sign-in page into a thread."""

    def process_view(self, request: HttpRequest, view_func: Any, view_args: Any, view_kwargs: Any) -> Any:
        # On these pages `viewer_in` decides, since only it learns which campaign is asked for.
        return None if may_spectate(request) else super().process_view(request, view_func, view_args, view_kwargs)

    def process_exception(self, request: HttpRequest, exception: Exception) -> Any:
        """What is private and what does not exist look alike to a visitor: both ask them to sign in."""
        if isinstance(exception, Http404) and may_spectate(request) and not request.user.is_authenticated:
            return self.handle_no_permission(request, None)
        return None

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if "HX-Request" in request.headers:
            return HttpResponse(status=403)
        if request.method == "POST":
            return sign_in_to_resend(request)
        return super().handle_no_permission(request, view_func)
