import secrets
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt

from campaign.models.tokens import Scope
from campaign.rates import seconds_to_wait, too_many_for_a_token
from campaign.services.tokens import use_token
from fleetvoyage.bcdice import v1
from fleetvoyage.bcdice.systems import SYSTEMS, GameSystem
from rules import Refusal
from rules.dice.typed_table import roll_typed_table
from rules.voyage.casual_dice import Fumble

# The versions whose shapes it has, which clients compare. They are not this site's.
VERSIONS = {"api": "2.0.0", "bcdice": "3.0.0"}
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "*",
    "Access-Control-Expose-Headers": "Retry-After",
    "Cache-Control": "no-store",
}


class CasualDice:
    """The system's randomness, outside any campaign's roll log."""

    def __init__(self) -> None:
        self.rands: list[dict[str, Any]] = []

    def roll(self, sides: int) -> int:
        face = secrets.randbelow(sides) + 1
        self.rands.append({"kind": "normal", "sides": sides, "value": face})
        return face


@csrf_exempt
@login_not_required
def bcdice(request: HttpRequest, key: str, route: str = "") -> HttpResponse:
    response = HttpResponse(status=204) if request.method == "OPTIONS" else _admit(request, key, route)
    for name, value in _HEADERS.items():
        response[name] = value
    return response


def _admit(request: HttpRequest, key: str, route: str) -> HttpResponse:
    token = use_token(key)
    # A wider token is refused, so that no one is led to paste one into a URL.
    if token is None or token.scope is not Scope.ROLL:
        return _failure(401, "invalid key")
    if wait := seconds_to_wait(f"token:{token.pk}"):
        response = _failure(429, "too many requests", message=too_many_for_a_token(wait))
        response["Retry-After"] = str(wait)
        return response
    try:
        return _answer(request, route)
    except (MultiPartParserError, SuspiciousOperation):
        return _failure(400, "bad request")


def _answer(request: HttpRequest, route: str) -> HttpResponse:
    # A base URL that was pasted with a final slash gives a double one.
    match "GET" if request.method == "HEAD" else request.method, [part for part in route.split("/") if part]:
        case "GET", [] | ["v1" | "v2", "version"]:
            return _json(VERSIONS)
        case "GET", ["v1" | "v2", "admin"]:
            return _json({"name": "", "url": settings.SITE_URL, "email": ""})
        case "GET", ["v2", "game_system"]:
            return _json({"game_system": [system.listing for system in SYSTEMS.values()]})
        case _, ["v2", "game_system", name, *_rest] if name not in SYSTEMS:
            return _failure(400, "unsupported game system")
        case "GET", ["v2", "game_system", name]:
            return _json({"ok": True, **SYSTEMS[name].details})
        case "GET" | "POST", ["v2", "game_system", name, "roll"]:
            return _roll(SYSTEMS[name], _parameter(request, "command"))
        case "POST", ["v2", "original_table"]:
            return _roll_table(_parameter(request, "table"))
        case "GET", ["v1", name]:
            return _answer_in_v1(request, name)
    return _failure(404, "not found")


def _answer_in_v1(request: HttpRequest, name: str) -> HttpResponse:
    match name, SYSTEMS.get(_parameter(request, "system")):
        case "systems", _:
            return _json({"systems": sorted(SYSTEMS)})
        case "names", _:
            return _json({"names": v1.names()})
        case "systeminfo" | "diceroll", None:
            return _failure(400, "unsupported dicebot")
        case "systeminfo", GameSystem() as system:
            return _json({"ok": True, "systeminfo": v1.system_info(system)})
        case "diceroll", GameSystem() as system:
            return _roll(system, _parameter(request, "command"), v1.roll)
    return _failure(404, "not found")


def _roll(system: GameSystem, command: str, shape: Callable[[dict[str, Any]], dict[str, Any]] = dict) -> HttpResponse:
    dice = CasualDice()
    try:
        # The text of a roll is Japanese for every reader.
        with translation.override("ja"):
            result = system.roll(command, dice)
    except Refusal as refusal:
        return _failure(400, "unsupported command", code=refusal.code, message=refusal.message)
    if result is None:
        return _failure(400, "unsupported command")
    verdict = {"success": result.success, "failure": result.failure, "fumble": isinstance(result, Fumble)}
    shown = {"text": result.text, "secret": result.secret, "critical": False, "rands": dice.rands}
    return _json(shape({"ok": True, **shown, **verdict}))


def _roll_table(table: str) -> HttpResponse:
    dice = CasualDice()
    try:
        return _json({"ok": True, "text": roll_typed_table(table, dice), "rands": dice.rands})
    except Refusal as refusal:
        return _failure(400, "unsupported table", code=refusal.code, message=refusal.message)


def _parameter(request: HttpRequest, name: str) -> str:
    return request.POST.get(name) or request.GET.get(name, "")


def _failure(status: int, reason: str, **details: str) -> HttpResponse:
    return _json({"ok": False, "reason": reason, **details}, status)


def _json(data: dict[str, Any], status: int = 200) -> HttpResponse:
    return JsonResponse(data, status=status)
