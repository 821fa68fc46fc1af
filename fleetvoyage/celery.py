"""The Celery app."""

import os
import sys

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fleetvoyage.settings")

# Celery puts the working folder first on the path, where a stray `market.py` would replace our package.
_import_path = sys.path.copy()
app = Celery("fleetvoyage")
sys.path[:] = _import_path

app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Celery's current app is set per thread. Other threads fall back on the default one.
app.set_default()
