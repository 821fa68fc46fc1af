from django.urls import path

from operations.bcdice import bcdice
from operations.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("bcdice/<slug:key>", bcdice, name="bcdice"),
    path("bcdice/<slug:key>/", bcdice),
    path("bcdice/<slug:key>/<path:route>", bcdice),
]
