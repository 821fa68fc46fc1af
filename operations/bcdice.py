"""BCDice-API, through which chat tools roll dice with a token. Version 1 is what the older ones ask for."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.utils import translation
from django.utils.translation import gettext, gettext_noop
from django.views.decorators.csrf import csrf_exempt

from campaign.models import Scope
from rules import Refusal
from rules.dice import Dice, RollResult, roll_command
from rules.dice.command import roll_typed_table
from rules.voyage.casual_dice import Fumble, roll_voyage_command
from web.api.access import use_token
from web.api.problems import too_many_for_a_token
from web.limits import seconds_to_wait

# The versions of BCDice that these answers imitate. Clients compare them.
VERSIONS = {"api": "2.0.0", "bcdice": "3.0.0"}
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "*",
    "Access-Control-Expose-Headers": "Retry-After",
    "Cache-Control": "no-store",
}
# Clients send only commands that match this. They read it as a Java, JavaScript or Perl pattern, ignoring case.
_COMMON = (
    r"[-+(（]*[0-9０-９]|[-+(（]*[DＤｄ][0-9０-９(（]|[CＣｃ][-+(（0-9０-９]|choice|(repeat|rep|[xｘＸ*×])[0-9０-９]"
)
_COMMON_HELP = gettext_noop(
    "2D6+1>=7: a sum against a target\n4D6KH3: keep the highest 3\n3B6>=5: count the hits\nD66: tens and units\n"
    "choice[A,B]: draw one\nC(1+2): calculate\nx3 2D6: repeat\nS2D6: roll in secret"
)
_VOYAGE_HELP = gettext_noop(
    "PLT: the place table (PLT+1 with a chart)\nTMT: the time table\nPRT: what sells high\n"
    "DS7>=10: a check, submitting 7 against a target of 10\nThese rolls change no voyage."
)


@dataclass(frozen=True)
class GameSystem:
    id: str
    name: str
    sort_key: str
    prefixes: str
    helps: tuple[str, ...]
    roll: Callable[[str, Dice], RollResult | None]

    @property
    def listing(self) -> dict[str, str]:
        return {"id": self.id, "name": self.name, "sort_key": self.sort_key}

    @property
    def details(self) -> dict[str, str]:
        help_message = "\n\n".join(map(gettext, self.helps)) + "\n"
        return {**self.listing, "command_pattern": f"^[SＳｓ]?({self.prefixes})", "help_message": help_message}


# In the order of their sort keys.
SYSTEMS = {
    system.id: system
    for system in (
        GameSystem("DiceBot", "DiceBot", "*たいすほつと", _COMMON, (_COMMON_HELP,), roll_command),
        GameSystem(
            "FleetVoyage",
            "Fleet Voyage",
            "ふりいとほやあしゆ",
            f"{_COMMON}|PLT|TMT|PRT|DS[-+(0-9]",
            (_VOYAGE_HELP, _COMMON_HELP),
            roll_voyage_command,
        ),
    )
}


class CasualDice:
    """Dice that use the system's randomness, outside any campaign's roll log. `rands` lists what was rolled."""

    def __init__(self) -> None:
        self.rands: list[dict[str, Any]] = []

    def roll(self, sides: int) -> int:
        face = secrets.randbelow(sides) + 1
        self.rands.append({"kind": "normal", "sides": sides, "value": face})
        return face


@csrf_exempt
@login_not_required
def bcdice(request: HttpRequest, key: str, route: str = "") -> HttpResponse:
    response = HttpResponse(status=204) if request.method == "OPTIONS" else _authorize_and_answer(request, key, route)
    for name, value in _HEADERS.items():
        response[name] = value
    return response


def _authorize_and_answer(request: HttpRequest, key: str, route: str) -> HttpResponse:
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
            return JsonResponse(VERSIONS)
        case "GET", ["v1" | "v2", "admin"]:
            return JsonResponse({"name": "", "url": settings.SITE_URL, "email": ""})
        case "GET", ["v2", "game_system"]:
            return JsonResponse({"game_system": [system.listing for system in SYSTEMS.values()]})
        case _, ["v2", "game_system", name, *_rest] if name not in SYSTEMS:
            return _failure(400, "unsupported game system")
        case "GET", ["v2", "game_system", name]:
            return JsonResponse({"ok": True, **SYSTEMS[name].details})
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
            return JsonResponse({"systems": sorted(SYSTEMS)})
        case "names", _:
            names = [{"system": each.id, "name": each.name, "sort_key": each.sort_key} for each in SYSTEMS.values()]
            return JsonResponse({"names": names})
        case "systeminfo" | "diceroll", None:
            return _failure(400, "unsupported dicebot")
        case "systeminfo", GameSystem() as system:
            named = {"name": system.name, "gameType": system.id, "sortKey": system.sort_key}
            # `prefixs` is that API's spelling.
            info = {**named, "prefixs": [system.prefixes], "info": system.details["help_message"]}
            return JsonResponse({"ok": True, "systeminfo": info})
        case "diceroll", GameSystem() as system:
            return _roll(system, _parameter(request, "command"), _roll_in_v1)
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
    return JsonResponse(shape({"ok": True, **shown, **verdict}))


def _roll_in_v1(in_v2: dict[str, Any]) -> dict[str, Any]:
    return {
        "ok": True,
        "result": f": {in_v2['text']}",
        "secret": in_v2["secret"],
        "dices": [{"faces": die["sides"], "value": die["value"]} for die in in_v2["rands"]],
        "detailed_rands": in_v2["rands"],
    }


def _roll_table(table: str) -> HttpResponse:
    dice = CasualDice()
    try:
        return JsonResponse({"ok": True, "text": roll_typed_table(table, dice), "rands": dice.rands})
    except Refusal as refusal:
        return _failure(400, "unsupported table", code=refusal.code, message=refusal.message)


def _parameter(request: HttpRequest, name: str) -> str:
    return request.POST.get(name) or request.GET.get(name, "")


def _failure(status: int, reason: str, **details: str) -> HttpResponse:
    return JsonResponse({"ok": False, "reason": reason, **details}, status=status)
