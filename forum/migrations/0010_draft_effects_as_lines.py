import re
from typing import Any

from django.db import migrations

_NUMBERS = {"assets": "資産", "promised_dsp": "DSP", "promise": "約束"}
_DAMAGE = {"damage": ("損害", "hit"), "rival_damage": ("相手損害", "rival_hit")}


def _lines(typed: dict[str, str], items: Any) -> list[str]:
    """Return the effect lines that say what the fields of one outcome said."""
    lines = [f"入手 {typed['loot']}"] if typed.get("loot") else []
    find = {name.removeprefix("find_"): value for name, value in typed.items() if name.startswith("find_") and value}
    if find.keys() - {"kind"}:
        name, description = find.pop("name", ""), find.pop("description", "")
        details = [value if key in ("kind", "category") else f"{key} {value}" for key, value in find.items()]
        lines.append(f"入手 {name}（{' '.join(details)}）" + f"「{description}」" * bool(description))
    lines += [f"{word} {typed[key]}" for key, word in _NUMBERS.items() if typed.get(key)]
    for key, (word, hit) in _DAMAGE.items():
        if typed.get(key):
            unit = items.filter(pk=typed[hit]).first() if re.fullmatch("[0-9]{1,9}", typed.get(hit, "")) else None
            lines.append(f"{word} {typed[key]} {unit.name if unit else ''}".strip())
    return [f"＋{line}" for line in lines]


def write_lines(apps: Any, schema_editor: Any) -> None:
    """An outcome had a field for each effect, and is now one box."""
    items = apps.get_model("fleet", "Item").objects
    for draft in apps.get_model("forum", "Draft").objects.exclude(fields=None).iterator():
        fields = draft.fields or {}
        if re.search("/(award|give_result)/#", draft.place):
            prefixes, old = [""], "loot|find_.*"
        else:
            prefixes = sorted({match[0] for name in fields if (match := re.match(r"(effects|\w+_\d)-", name))})
            old = "loot|find_.*|assets|promised_dsp|promise|(rival_)?(damage|hit)"
        for prefix in prefixes:
            names = [name for name in fields if re.fullmatch(f"{prefix}({old})", name)]
            typed = {name.removeprefix(prefix): "".join(fields.pop(name)).strip() for name in names}
            box = "text" if prefix == "effects-" else f"{prefix}text"
            if lines := _lines(typed, items):
                fields[box] = ["\n".join([*filter(None, fields.get(box, [])), *lines])]
        if prefixes and fields:
            draft.save(update_fields=["fields"])


class Migration(migrations.Migration):
    dependencies = [("forum", "0009_threads_for_masters"), ("fleet", "0005_add_item_changes")]

    operations = [migrations.RunPython(write_lines, migrations.RunPython.noop)]
