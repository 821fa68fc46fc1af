from django.db.models import Min
from django.utils import timezone

from campaign.models import Job


def oldest_pending_age() -> float | None:
    """In seconds; None when no job is pending."""
    oldest = Job.objects.filter(done_at=None).aggregate(oldest=Min("created_at"))["oldest"]
    return (timezone.now() - oldest).total_seconds() if oldest else None
