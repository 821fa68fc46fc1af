"""What later apps add to writing, each in its `ready`."""

from collections.abc import Callable, Iterable

from campaign.models import Member
from forum.models import Post

# Each gives the names of characters whom a member may speak as.
VOICES: list[Callable[[Member], Iterable[str]]] = []
# Each takes a post and its new text, and refuses an edit that would change the game.
EDIT_GUARDS: list[Callable[[Post, str], None]] = []
