import re
from typing import Any
from urllib.parse import parse_qs

from django.db import migrations


def fill_fields(apps: Any, schema_editor: Any) -> None:
    """A draft was one box's text, with its voice and readers as a query string. The box's id gives its field's name."""
    for draft in apps.get_model("forum", "Draft").objects.exclude(text="").iterator():
        path, _hash, box = draft.place.partition("#")
        name = box.removeprefix("id_") if box.startswith("id_") else re.split("[_-]", box)[-1]
        draft.fields = parse_qs(draft.choices, keep_blank_values=True) | {name: [draft.text]}
        # A ruling's page opens without the boxes of its later tiers, and so would not ask for their drafts.
        if re.match("(success|failure)_[3-9]-", name):
            draft.place = f"{path}#id_text"
        draft.save(update_fields=["fields", "place"])


class Migration(migrations.Migration):
    dependencies = [("forum", "0003_draft_whole_forms")]

    operations = [migrations.RunPython(fill_fields, migrations.RunPython.noop)]
