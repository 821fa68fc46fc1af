"""Settings, URLs, the Celery app, the command, the demo, and the pages that span all apps."""

from fleetvoyage.celery import app as celery_app

# Imported with the project so that every shared task is bound to it.
__all__ = ["celery_app"]
