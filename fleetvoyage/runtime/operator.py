from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import translation
from django.utils.translation import gettext as _

from fleetvoyage.runtime import lock
from fleetvoyage.runtime.progress import Progress
from fleetvoyage.runtime.terminal import operator_language
from rules import Refusal


class OperatorCommand(BaseCommand):
    """Speaks the operator's language, shows progress on standard error, and ends a refusal with its message."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        self.progress = Progress(lambda line: self.stderr.write(line, str) if options["verbosity"] else None)
        with translation.override(operator_language()):
            try:
                return super().execute(*args, **options)
            except Refusal as refusal:
                raise CommandError(refusal.message) from refusal
            except OSError as error:
                raise CommandError(cause_of(error)) from error
            finally:
                lock.let_go()


def cause_of(error: OSError) -> str:
    return ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)


def require_free(file: Path, *, overwrite: bool) -> None:
    if file.exists() and not file.is_file():
        raise Refusal("not_a_file", _("%(file)s is not a file. Name a file, such as voyage.zip."), file=file)
    if file.exists() and not overwrite:
        raise Refusal("file_exists", _("%(file)s exists. Choose another name, or add --overwrite."), file=file)
    if not file.parent.is_dir():
        raise Refusal("no_folder", _("There is no folder %(folder)s."), folder=file.parent)
