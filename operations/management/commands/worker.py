import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from celery.signals import task_success
from django.conf import settings
from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from operations import site
from operations.health import touch_on
from operations.serving import run_worker
from operations.site import OperatorCommand


class Command(OperatorCommand):
    help = "Run the site's jobs from Redis, and sweep up those that Redis lost."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--no-beat", dest="beat", action="store_false", help="leave the sweep to another process")
        parser.add_argument("--pulse", dest="pulse_file", type=Path, metavar="FILE", help="touch it at each task done")

    def handle(self, *args: Any, beat: bool, pulse_file: Path | None = None, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(_("A worker needs REDIS_URL. Without it, `fleet-voyage serve` runs jobs itself."))
        site.check_database()
        site.mark_running()
        if pulse_file:
            touch_on(task_success, pulse_file)
        self.stdout.write(_("The worker is starting (Ctrl-C stops it)"))
        self.stdout.flush()
        sys.exit(run_worker(beat=beat))
