from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from accounts.tokens import create_token
from campaign.members import stored_username
from campaign.models import Campaign, Scope, User
from operations.site import OperatorCommand
from rules.text import require_storable


class Command(OperatorCommand):
    help = "Make an API token. It is printed once, alone on the last line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        # The settings look for `--demo` in full.
        parser.allow_abbrev = False
        parser.add_argument("action", choices=["create"])
        parser.add_argument("username")
        scopes = [scope.value for scope in Scope]
        parser.add_argument("--scope", choices=scopes, default=Scope.MASTER.value, help="master by default")
        parser.add_argument("--campaign", type=int, metavar="ID", help="limit it to one campaign")
        parser.add_argument("--days", type=int, help="let it expire after this many days")
        parser.add_argument("--name", default="fleet-voyage token create", help="what to call it on the tokens page")
        parser.add_argument("--demo", action="store_true", help="use the data folder of `serve --demo`")

    def handle(self, *args: Any, username: str, name: str, scope: str, days: int | None, **options: Any) -> None:
        require_storable(username)
        user = User.objects.filter(username=stored_username(username), is_active=True).first()
        if user is None:
            raise CommandError(_("No one signs in as “%(name)s”.") % {"name": username})
        campaign = Campaign.objects.filter(pk=options["campaign"]).first()
        if options["campaign"] is not None and campaign is None:
            raise CommandError(_("There is no campaign %(id)s.") % {"id": options["campaign"]})
        secret = create_token(user, name, Scope(scope), campaign=campaign, days=days)
        self.stderr.write(_("Keep this token safe. It cannot be shown again."), style_func=str)
        self.stdout.write(secret)
