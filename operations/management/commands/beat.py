from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from celery.signals import after_task_publish
from django.conf import settings
from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from operations.health import touch_on
from operations.serving import run_beat
from operations.site import OperatorCommand


class Command(OperatorCommand):
    help = "Send the sweep and the other periodic tasks to Redis, for workers that run with --no-beat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--pulse", dest="pulse_file", type=Path, metavar="FILE", help="touch it at each task sent")

    def handle(self, *args: Any, pulse_file: Path | None, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(_("Beat needs REDIS_URL. Without it, `fleet-voyage serve` keeps the schedule."))
        if pulse_file:
            touch_on(after_task_publish, pulse_file)
        self.stdout.write(_("Beat is starting (Ctrl-C stops it)"))
        self.stdout.flush()
        run_beat()
