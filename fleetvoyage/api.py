"""The routes under /api/v1/. Importing a module declares its operations."""

# ruff: noqa: F401
from django.urls import path

from campaign.api import campaigns, events, index, members, pictures, queue
from campaign.api.views import routes
from fleet import api as fleet_api
from fleetvoyage.rest import health, manual, search
from forum.api import posts, rolls, threads
from logbook import api as logbook_api
from market import api as market_api
from notify.api import inbox, webhooks
from tables.api import characters, tables

urlpatterns = [
    *routes(),
    path("schema", manual.schema, name="api_schema"),
    path("docs", manual.docs, name="api_docs"),
    path("<path:rest>", manual.no_such_path),
]
