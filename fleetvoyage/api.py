"""The routes under /api/v1/."""

from campaign.api import campaigns  # noqa: F401 - each module declares its operations
from campaign.api.views import routes

urlpatterns = [*routes()]
