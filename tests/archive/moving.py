"""Short ways to export, tamper with and import a campaign."""

import hashlib
import json
import re
import secrets
from io import BytesIO
from unittest import mock
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.models import Field

from accounts.joining import claim_place
from campaign.models import Member, User
from operations.archive import exporting, importing
from operations.archive.layout import TABLES
from operations.terminal import Progress
from tests.cast import Person, World

MARKED_ID = re.compile(r"(?<![0-9])[78][0-9]{2}00[0-9]{4}(?![0-9])")
# Keys of event data whose rows may be deleted, or do not travel.
MAY_DANGLE = {"invitation_id", "catalog_entry_id", "formula_id", "saved_formation_id", "entry_id"}


def exported(campaign):
    path = settings.DATA_DIR.parent / f"{secrets.token_hex(4)}.zip"
    exporting.export_campaign(campaign, path, Progress())
    return path


def imported(path):
    with importing.opened(path, Progress()) as archive:
        return importing.import_campaign(archive, Progress())


def token_in(path):
    return path.split("/")[-2]


class Moved(World):
    """The cast in the imported copy of their world, each having claimed their place with a new account."""

    def __init__(self, path):
        arrival = imported(path)
        self.campaign_id = arrival.campaign.pk
        for member, link in arrival.links.items():
            claim_place(token_in(link), member, member.user)
            setattr(self, member.name, Person(self, Member.objects.get(pk=member.pk)))


def files_in(path):
    with ZipFile(path) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def rows_in(files, table):
    return [json.loads(line) for line in files[f"tables/{table}.jsonl"].splitlines()]


def with_rows(files, table, rows):
    return files | {f"tables/{table}.jsonl": b"".join(json.dumps(row).encode() + b"\n" for row in rows)}


def with_row(files, table, index=0, /, **changes):
    rows = rows_in(files, table)
    rows[index] |= changes
    return with_rows(files, table, rows)


def zipped(files, method=ZIP_DEFLATED):
    content = BytesIO()
    with ZipFile(content, "w", method) as file:
        for name, data in files.items():
            file.writestr(name, data)
    return content.getvalue()


def signed(files, /, **facts):
    """With a manifest that vouches for them, as a forger would write."""
    digests = {name: hashlib.sha256(data).hexdigest() for name, data in files.items() if name != "manifest.json"}
    return files | {
        "manifest.json": json.dumps(json.loads(files["manifest.json"]) | {"files": digests} | facts).encode()
    }


def everything():
    """How many rows each model has, and which files the data folder holds."""
    counts = {model._meta.label: model.objects.count() for model in apps.get_models(include_auto_created=True)}
    return counts, sorted(path for path in settings.DATA_DIR.rglob("*") if path.is_file())


def mark_ids(lead):
    """From now on an id has nine digits: `lead`, two for its table, and its own. So it is known wherever it stands."""
    with connection.cursor() as cursor:
        for number, table in enumerate(TABLES):
            name, last = table.model._meta.db_table, (lead * 100 + number) * 1_000_000
            if connection.vendor == "postgresql":
                cursor.execute(f"ALTER SEQUENCE {name}_id_seq RESTART WITH {last + 1}")
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, last])


def ids_of(campaign):
    return [pk for table in TABLES for pk in table.rows_of(campaign.pk).values_list("pk", flat=True)]


def twin_of(campaign):
    """A copy of a campaign whose ids were marked 7, with nothing added on either side; and its ids by the first's."""
    with mock.patch.object(exporting, "retire_seeds"), mock.patch.object(importing, "retire_seeds"):
        path = exported(campaign)
        tables = b"".join(data for name, data in files_in(path).items() if name.startswith("tables/")).decode()
        assert re.findall(rf".{{30}}(?<![a-f]){MARKED_ID.pattern}(?![a-f])", tables) == []
        names = list(User.objects.filter(memberships__campaign=campaign).values_list("pk", "username"))
        for pk, name in names:
            User.objects.filter(pk=pk).update(username=f"old-{name}")
        mark_ids(8)
        twin = imported(path).campaign
    User.objects.filter(memberships__campaign=twin, deleted_at=None).update(is_active=True)
    return twin, dict(zip(map(str, ids_of(campaign)), map(str, ids_of(twin)), strict=True))


def translated(text, ids):
    return MARKED_ID.sub(lambda found: ids.get(found[0], found[0]), text)


def differences(campaign, twin, ids):
    """Column by column, with every id translated wherever it stands."""
    renewed = {"people": {"username"}, "jobs": set(), "pictures": set()}
    for table in TABLES:
        own = renewed[table.name] | set(table.not_carried.split()) if table.name in renewed else set()
        names = [
            field.name for field in table.model._meta.get_fields() if isinstance(field, Field) and field.name not in own
        ]
        ours, theirs = (
            table.rows_of(each.pk).order_by("pk", *_lists(table, names)).values(*names) for each in (campaign, twin)
        )
        for row, copy in zip(ours, theirs, strict=True):
            if table.name == "events":
                row["data"] |= {key: None for key in MAY_DANGLE & set(row["data"]) if str(row["data"][key]) not in ids}
            for name in names:
                if translated(_text(row[name]), ids) != _text(copy[name]):
                    yield table.name, name, row[name], copy[name]


def _lists(table, names):
    return [f"{field.name}__pk" for field in table.model._meta.many_to_many if field.name in names]


def _text(value):
    return json.dumps(value, default=str, sort_keys=True, ensure_ascii=False)
