"""Whether the site is up: the page that a health check asks, and the files whose age shows that a worker still runs."""

import os
from pathlib import Path

from celery import signals
from django.contrib.auth.decorators import login_not_required
from django.core.management import CommandError
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.jobs import oldest_pending_age
from campaign.outages import is_disk_full


@login_not_required
@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """Report the state of the database, and the age of the oldest pending job.

    Late jobs do not fail the check, because restarting the web process would not bring a worker back.
    """
    is_full = is_disk_full()
    try:
        age = oldest_pending_age()
    except Error:
        return _report("disk_full" if is_full else "unavailable", None)
    return _report("disk_full" if is_full else "ok", None if age is None else round(age, 1))


def _report(database: str, age: float | None) -> JsonResponse:
    status, headers = (200, {}) if database == "ok" else (503, {"Retry-After": "2"})
    return JsonResponse({"database": database, "oldest_pending_job_seconds": age}, status=status, headers=headers)


def touch_on(signal: signals.Signal, file: Path) -> None:
    """Touch a file each time that Celery sends the signal, so that its age shows whether the process is working."""
    try:
        file.touch()
        # Backdate it, because having started does not show that the process works.
        os.utime(file, (0, 0))
    except OSError as error:
        message = _("Cannot write the pulse to %(file)s: %(reason)s")
        raise CommandError(message % {"file": file, "reason": error.strerror}) from error
    signal.connect(lambda **details: file.touch(), weak=False)
