"""The pages of an open campaign that anyone may read. A new page is for members until it is listed here."""

from django.http import HttpRequest

ROUTES = frozenset(
    {
        "campaign",
        "board",
        "thread",
        "first_unread",
        "post",
        "anchor",
        "anchor_preview",
        "voyage",
        "scene",
        "roster",
        "fleet",
        "application",
        "fleet_voyages",
        "ledger",
        "port_log",
        "bazaar",
        "price_dice",
        "item",
        "tables",
        "table",
        "chronicle",
        "replay",
        "replay_html",
        "replay_text",
        "rolls",
        "roll_log",
        "picture",
        "guide",
    }
)


def may_spectate(request: HttpRequest) -> bool:
    """Never a poll: when a member's sign-in expires, it must not swap a spectator's page over what they are typing."""
    is_listed = request.resolver_match is not None and request.resolver_match.view_name in ROUTES
    return is_listed and request.method in ("GET", "HEAD") and "HX-Request" not in request.headers
