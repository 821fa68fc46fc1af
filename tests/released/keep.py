"""What `scripts/keep-release` runs in a release's own shell."""

import json
import lzma
import os
import tarfile
from io import StringIO
from pathlib import Path
from unittest import mock

from django.apps import apps
from django.conf import settings
from django.core.management import call_command, get_commands
from django.db import connection
from django.db.models import Count

from accounts.tokens import create_token
from campaign.dice import roll_log_of
from campaign.models import Campaign, Member, Roll, Scope, Seed
from forum.models import Thread
from forum.unread import mark_threads_read
from notify.tasks import follow_logs
from operations import site

kept = Path(os.environ["KEPT"])
site.prepare(demo=True)
# No key belongs in a repository, and a site without one makes another.
(settings.DATA_DIR / "secret-key").unlink()

# What a site in use has, and a demo that nobody has opened lacks.
owner = Member.objects.get(is_owner=True)
follow_logs()
mark_threads_read(owner, Thread.objects.all())
with mock.patch("secrets.token_urlsafe", return_value="released"):
    token = create_token(owner.user, "Kept", Scope.READ)

schema = StringIO()
call_command("spectacular", "--lang", "en", "--format", "openapi-json", stdout=schema)
(kept / "openapi.json.xz").write_bytes(lzma.compress(schema.getvalue().encode()))

seed = Seed.objects.exclude(revealed_at=None).annotate(made=Count("rolls")).latest("made", "pk")
log = roll_log_of(owner, seed.seed_chain)
(kept / "rolls.json").write_text(json.dumps(log, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")

ours = [model for model in apps.get_models(include_auto_created=True) if model._meta.app_label != "auth"]
facts = {
    "token": token,
    "rolls_in_the_log": Roll.objects.filter(seed__seed_chain=seed.seed_chain, seed__revealed_at__isnull=False).count(),
    "rows": {
        m._meta.label: m.objects.count() for m in ours if m._meta.app_label != "contenttypes" and m.objects.exists()
    },
}
(kept / "facts.json").write_text(json.dumps(facts, indent=1, sort_keys=True) + "\n")


def without_owner(entry):
    entry.uname = entry.gname = ""
    return entry


connection.cursor().execute("VACUUM")
connection.close()
with tarfile.open(kept / "data.tar.xz", "w:xz") as tar:
    for name in ("site.sqlite3", "media", "DEMO"):
        tar.add(settings.DATA_DIR / name, name, filter=without_owner)

if "export" in get_commands():
    call_command("backup", kept / "backup.zip", verbosity=0, stdout=StringIO())
    call_command("export", Campaign.objects.get().pk, kept / "campaign.zip", verbosity=0, stdout=StringIO())
