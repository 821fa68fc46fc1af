"""Playing a fixture through the services once, and laying its rows down again for each later test."""

from copy import deepcopy
from datetime import datetime
from functools import wraps
from unittest import mock

from django.apps import apps
from django.db import connection, transaction

from campaign.models import User
from operations.demo import play_demo

_NOT_OURS = ("auth", "contenttypes")


def remembered(build):
    """For a function that fills an empty database, and writes no file that a test changes."""
    memory = []

    @wraps(build)
    def recalled():
        if User.objects.exists():
            return build()
        if memory:
            _lay_down(memory[1])
        else:
            # The first test to ask may have set the clock, and its time must not reach the others.
            with mock.patch("django.utils.timezone.datetime", datetime):
                memory.extend([build(), _rows()])
        return deepcopy(memory[0])

    return recalled


def _rows():
    found = {}
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            if model._meta.app_label not in _NOT_OURS:
                cursor.execute(f"SELECT * FROM {model._meta.db_table}")
                found[model._meta.db_table] = cursor.fetchall()
    return {table: rows for table, rows in found.items() if rows}


def _lay_down(tables):
    with transaction.atomic(), connection.cursor() as cursor:
        for table, rows in tables.items():
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)


played_demo = remembered(play_demo)
