from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from campaign.models import Campaign
from operations import site
from operations.archive.exporting import export_campaign
from operations.site import OperatorCommand
from operations.terminal import printable, require_free
from rules.text import fold


class Command(OperatorCommand):
    help = "Write one campaign, secrets included, to an archive that another site can import. Its seeds are replaced."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", nargs="?", default="", help="its number or its name; leave it out for a list")
        parser.add_argument("file", nargs="?", type=Path, help="the zip file to write")
        parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")

    def handle(self, *args: Any, campaign: str, file: Path | None, overwrite: bool, **options: Any) -> None:
        site.require_site()
        site.require_migrated()
        if file is None:
            raise _with_list(_("Name a campaign and a file: fleet-voyage export CAMPAIGN FILE"))
        chosen = _campaign_called(campaign)
        require_free(file, overwrite=overwrite)
        export_campaign(chosen, file, self.progress)
        message = _("Exported “%(name)s” to %(file)s. It holds every secret of the campaign, so keep it from players.")
        self.stdout.write(message % {"name": printable(chosen.name), "file": file})


def _campaign_called(typed: str) -> Campaign:
    campaigns, wanted = list(Campaign.objects.all()), fold(typed).strip()
    numbered = [each for each in campaigns if str(each.pk) == wanted]
    found = numbered or [each for each in campaigns if fold(each.name).strip() == wanted]
    if len(found) > 1:
        raise _with_list(_("Several campaigns are called “%(name)s”. Give the number of one.") % {"name": typed})
    if not found:
        raise _with_list(_("No campaign has the number or name “%(name)s”.") % {"name": typed})
    return found[0]


def _with_list(message: str) -> CommandError:
    lines = [f"{each.pk:>4}  {printable(each.name)}" for each in Campaign.objects.order_by("pk")]
    return CommandError("\n".join([message, *(lines or [_("This site has no campaigns.")])]))
