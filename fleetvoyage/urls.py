from django.urls import include, path

from web.api import manual
from web.api.views import routes
from web.pictures import picture

handler400 = "web.limits.bad_request"
handler500 = "web.api.manual.server_error"

_api = [
    *routes(),
    path("schema", manual.schema, name="api_schema"),
    path("docs", manual.docs, name="api_docs"),
    path("<path:rest>", manual.no_such_path),
]
urlpatterns = [
    path("", include("overview.urls")),
    path("", include("accounts.urls")),
    path("", include("administration.urls")),
    path("", include("notify.urls")),
    path("", include("forum.urls")),
    path("", include("fleet.urls")),
    path("", include("market.urls")),
    path("", include("world.urls")),
    path("", include("logbook.urls")),
    path("", include("tables.urls")),
    path("", include("operations.urls")),
    path("pictures/<int:picture_id>/", picture, name="picture"),
    path("api/v1/", include(_api)),
]
