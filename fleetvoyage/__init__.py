"""Settings, URLs, the Celery app and the command."""

from pathlib import Path

from fleetvoyage.celery import app as celery_app

_PACKAGE = Path(__file__).resolve().parent
# Templates, static files, translations and docs are in this package once it is installed, and beside it in a checkout.
BASE_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

# Celery is imported with the project, so that every shared task is bound to it.
__all__ = ["BASE_DIR", "celery_app"]
