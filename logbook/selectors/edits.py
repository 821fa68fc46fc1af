from django.utils.translation import gettext as _

from forum.markup import blank_secrets
from forum.models import Post
from logbook import events
from logbook.parser import parse
from rules import Refusal


def require_same_declarations(post: Post, text: str) -> None:
    """Even one that still waits: a Master may be ruling on it at this moment."""
    if post.event.kind == events.ENTRY.name and _declared(text) != _declared(post.typed or post.body):
        message = _(
            "An edit cannot add, change or remove a declaration or a line of the formation. "
            "To change one that still waits, withdraw it and write a new entry."
        )
        raise Refusal("edit_changes_declarations", message)


def _declared(text: str) -> tuple[object, ...]:
    entry = parse(blank_secrets(text))
    actions = [(action.kind, action.text, action.target) for action in entry.actions]
    return actions, [unit.as_json() | {"line": None} for unit in entry.formation], entry.main_action, entry.headcount
