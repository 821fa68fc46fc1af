from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.tokens import create_token
from campaign.members import stored_username
from campaign.models import Campaign, Scope, User
from operations.terminal import operator_language
from rules import Refusal
from rules.text import require_storable


class Command(BaseCommand):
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
        with translation.override(operator_language()):
            try:
                user, campaign = _user(username), _campaign(options["campaign"])
                secret = create_token(user, name, Scope(scope), campaign=campaign, days=days)
            except Refusal as refusal:
                raise CommandError(refusal.message) from None
            self.stderr.write(_("Keep this token safe. It cannot be shown again."), style_func=str)
        self.stdout.write(secret)


def _user(username: str) -> User:
    require_storable(username)
    user = User.objects.filter(username=stored_username(username), is_active=True).first()
    if user is None:
        raise Refusal("unknown_user", _("No one signs in as “%(name)s”."), name=username)
    return user


def _campaign(campaign_id: int | None) -> Campaign | None:
    campaign = None if campaign_id is None else Campaign.objects.filter(pk=campaign_id).first()
    if campaign_id is not None and campaign is None:
        raise Refusal("unknown_campaign", _("There is no campaign %(id)s."), id=campaign_id)
    return campaign
