from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.disk import is_disk_full
from campaign.selectors.jobs import oldest_pending_age


@login_not_required
@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """Late jobs are reported but do not fail the check: restarting the web process would not bring a worker back."""
    is_full = is_disk_full()
    try:
        age = oldest_pending_age()
    except Error:
        return _report("disk_full" if is_full else "unavailable", None)
    return _report("disk_full" if is_full else "ok", None if age is None else round(age, 1))


def _report(database: str, age: float | None) -> JsonResponse:
    status, headers = (200, {}) if database == "ok" else (503, {"Retry-After": "2"})
    return JsonResponse({"database": database, "oldest_pending_job_seconds": age}, status=status, headers=headers)
