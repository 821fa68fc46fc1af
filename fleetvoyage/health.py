from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.selectors.jobs import oldest_pending_age


@login_not_required
@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """Late jobs are reported but do not fail the check: restarting the web process would not bring a worker back."""
    try:
        age = oldest_pending_age()
    except Error:
        return JsonResponse({"database": "unavailable", "oldest_pending_job_seconds": None}, status=503)
    return JsonResponse({"database": "ok", "oldest_pending_job_seconds": None if age is None else round(age, 1)})
