"""A file whose age tells a health check whether a process still does its work, and not merely exists."""

import os
from pathlib import Path

from celery import signals
from django.core.management import CommandError
from django.utils.translation import gettext as _


def touch_after_sending(file: Path) -> None:
    _touch_on(signals.after_task_publish, file)


def touch_after_working(file: Path) -> None:
    _touch_on(signals.task_success, file)


def _touch_on(signal: signals.Signal, file: Path) -> None:
    try:
        file.touch()
        # Starting is no sign of life.
        os.utime(file, (0, 0))
    except OSError as error:
        message = _("Cannot write the pulse to %(file)s: %(reason)s")
        raise CommandError(message % {"file": file, "reason": error.strerror}) from error
    signal.connect(lambda **details: file.touch(), weak=False)
