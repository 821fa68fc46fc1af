from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.models import Member
from operations import site
from operations.archive.importing import import_campaign, opened
from operations.site import OperatorCommand
from operations.terminal import printable

_DEFAULT_ADDRESS = "http://127.0.0.1:8000"


class Command(OperatorCommand):
    help = "Add the campaign in an archive to this site, and print a one-time link for each of its people."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="an archive made by `export`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with opened(file, self.progress) as archive:
            site.prepare(demo=settings.DEMO)
            imported = import_campaign(archive, self.progress)
        campaign, say = imported.campaign, self.stdout.write
        say(
            _("Imported “%(name)s” as campaign %(number)s.") % {"name": printable(campaign.name), "number": campaign.pk}
        )
        if campaign.open_to_spectators:
            say(_("It is open to spectators, as it was before."))
        say(_("Send each person their own link. It works once, within 14 days:"))
        for member, path in imported.links.items():
            say(f"  {settings.SITE_URL or _DEFAULT_ADDRESS}{path}  {printable(member.name)} ({_role_of(member)})")
        if not settings.SITE_URL:
            say(_("SITE_URL is not set. If people reach the site at another address, put that in the links."))
            say(_("The site's owner can also make each link on the site, with a QR code for a phone:"))
            say(f"  {_DEFAULT_ADDRESS}{reverse('vacant_places')}")


def _role_of(member: Member) -> str:
    return _("Owner") if member.is_owner else _("Master") if member.is_master else _("Player")
