import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fleetvoyage.settings")

app = Celery("fleetvoyage")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The current app is per thread; request threads find this one as the default.
app.set_default()
