from typing import Any

from django.apps import apps
from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db.migrations import Migration
from django.db.models.signals import pre_migrate
from django.utils import translation
from django.utils.translation import gettext as _

from operations.backups.making import back_up_into_data_folder
from operations.database import applied_migrations
from operations.terminal import Progress, cause_of, operator_language


class Command(migrate.Command):
    help = f"{migrate.Command.help} An existing site is backed up first."

    def handle(self, *args: Any, **options: Any) -> Any:
        # The signal comes once the plan is known, and not at all for --plan or --check.
        sender = apps.get_app_config("fleetvoyage")
        pre_migrate.connect(self._back_up, sender)
        try:
            return super().handle(*args, **options)
        finally:
            pre_migrate.disconnect(self._back_up, sender)

    def _back_up(self, plan: list[tuple[Migration, bool]], **signal: Any) -> None:
        if not plan or not applied_migrations():
            return
        first, backwards = plan[0]
        # The file is named after the migration, so that restarting on a failing one does not fill the disk.
        name = f"before-{'undoing-' * backwards}{first.app_label}.{first.name}.zip"
        with translation.override(operator_language()):
            self.stderr.write(_("Backing up before the migration…"), str)
            try:
                path = back_up_into_data_folder(name, Progress())
            except OSError as error:
                message = _("Nothing was migrated, because the backup before it failed: %(reason)s")
                raise CommandError(message % {"reason": cause_of(error)}) from error
            self.stderr.write(_("The site as it was is kept in %(place)s") % {"place": path}, str)
