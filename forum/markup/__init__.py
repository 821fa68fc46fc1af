"""What a post's text means. `docs/writing.md` lists the syntax."""

from forum.markup.plain import as_plain_text
from forum.markup.rendering import Rendered, render
from forum.markup.secrets import Part, blank_secrets, split_secrets

__all__ = ["Part", "Rendered", "as_plain_text", "blank_secrets", "render", "split_secrets"]
