from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def name_djangos_backend(apps: Any, schema_editor: Any) -> None:
    """A session names the backend that signed it in, and is signed out if that is no longer there."""
    store = SessionStore()
    for session in apps.get_model("sessions", "Session").objects.using(schema_editor.connection.alias):
        data = store.decode(session.session_data)
        if BACKEND_SESSION_KEY in data:
            data[BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
            session.session_data = store.encode(data)
            session.save(update_fields=["session_data"])


class Migration(migrations.Migration):
    dependencies = [("campaign", "0004_note_the_last_restore"), ("sessions", "0001_initial")]
    operations = [migrations.RunPython(name_djangos_backend, migrations.RunPython.noop)]
