"""What the commands ask of the database itself: its tables, its migrations, and a connection outside the pool."""

from pathlib import Path
from typing import Any

import psycopg
from django.apps import apps
from django.conf import settings
from django.db import connection

MIGRATIONS = "django_migrations"
_TABLES = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'table'",
    "postgresql": "SELECT tablename FROM pg_tables WHERE schemaname = ANY(current_schemas(false))",
}
# Django reads these options itself, and passes the others on to psycopg.
_DJANGOS_OPTIONS = ("pool", "assume_role", "isolation_level", "server_side_binding")


def database_name() -> str:
    """Return the name of the PostgreSQL database, or the path of the SQLite file."""
    return str(settings.DATABASES["default"]["NAME"])


def connect_to_postgres() -> psycopg.Connection[Any]:
    """Open a connection that is not from the pool, and has none of the site's settings."""
    config: dict[str, Any] = settings.DATABASES["default"]
    options = {name: value for name, value in config["OPTIONS"].items() if name not in _DJANGOS_OPTIONS}
    keys = {"dbname": "NAME", "user": "USER", "password": "PASSWORD", "host": "HOST", "port": "PORT"}
    options |= {name: config[key] for name, key in keys.items() if config[key]}
    return psycopg.connect(autocommit=True, prepare_threshold=None, **options)


def table_names() -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(_TABLES[connection.vendor])
        return sorted(name for (name,) in cursor.fetchall())


def column_names(table: str) -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {quoted(table)} LIMIT 0")
        return [column[0] for column in cursor.description]


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def applied_migrations() -> list[str]:
    """List the migrations that the database has had, each as `app.name`."""
    if MIGRATIONS not in table_names():
        return []
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT app, name FROM {MIGRATIONS}")
        return sorted({f"{app}.{name}" for app, name in cursor.fetchall()})


def known_migrations() -> set[str]:
    """Return this release's migrations, each as `app.name`. It does not open the database."""
    folders = {app.label: Path(app.path, "migrations") for app in apps.get_app_configs()}
    return {f"{label}.{file.stem}" for label, folder in folders.items() for file in folder.glob("[0-9]*.py")}
