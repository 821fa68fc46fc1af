import locale
import os
import unicodedata


def operator_language() -> str:
    """The language of whoever is at the terminal, which need not be the site's."""
    named = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, named), None) or locale.getlocale()[0] or ""
    return "ja" if chosen.lower().startswith("ja") else "en"


def printable(text: str) -> str:
    """People's words, without the control characters that would command a terminal."""
    return "".join("?" if unicodedata.category(character) == "Cc" else character for character in text)
