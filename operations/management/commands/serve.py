from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.sign_in import owner_setup_path
from notify import web_push
from operations import site
from operations.serving import Address, serve
from operations.terminal import operator_language
from web.sharing import Listener, address_on_network


class Command(BaseCommand):
    help = "Migrate the database and serve the site. Without REDIS_URL, also run its jobs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        # The settings look for `--demo` in full.
        parser.allow_abbrev = False
        parser.add_argument("--demo", action="store_true", help="serve a sample campaign, to this machine only")
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on; 0.0.0.0 for every network")
        parser.add_argument("--port", default=8000, type=int, help="8000 by default; 0 for any free port")

    def handle(self, *args: Any, demo: bool, host: str, port: int, **options: Any) -> None:
        with translation.override(operator_language()):
            address = Address.resolve(host, port)
            if demo and not address.is_loopback:
                raise CommandError(_("The demo's passwords are public, so it listens on loopback (127.0.0.1) only."))
            address.free()
            site.prepare(demo=demo)
            # Preparing takes a while, and the port may have been taken meanwhile.
            address = address.free()
            greeting = _greeting(address, demo=demo)
        site.release_database()
        serve(address, greeting)


def _greeting(address: Address, *, demo: bool) -> str:
    lines = [_("Data folder: %(folder)s") % {"folder": settings.DATA_DIR}]
    if settings.REDIS_URL:
        lines.append(_("Jobs go through Redis: dice are rolled only while `fleet-voyage worker` is running."))
    if not demo and not web_push.is_available():
        lines.append(_("Phones get no notices and no offline page until SITE_URL is an HTTPS address."))
    if demo:
        lines.append(_("Sign in as master, master2 or player1 to player3, with the password demo."))
    elif path := owner_setup_path():
        lines += [_("Make the owner's account with this one-time link:"), f"  {settings.SITE_URL or address.url}{path}"]
    shared = address_on_network(Listener(address.ip, address.port))
    if shared.obstacle == "loopback":
        lines.append(_("Only this computer can open the site. For phones on your network, add --host 0.0.0.0"))
    elif shared.reachable_url not in ("", address.url):
        lines.append(_("Phones and other computers open %(url)s") % {"url": f"{shared.url}/"})
    lines.append(_("Fleet Voyage is at %(url)s (Ctrl-C stops it)") % {"url": f"{address.url}/"})
    return "\n".join(lines)
