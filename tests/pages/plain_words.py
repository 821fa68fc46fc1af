"""Finding the names of variables in what a person reads."""

import re
from functools import cache

from campaign.kinds import EVENTS
from rules.i18n import Term

SNAKE_CASE = re.compile(r"(?<![A-Za-z0-9_])[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)+")
_WORD = re.compile(r"(?<![\w./@<-])[a-z]{3,}(?:\.[a-z*]+)?(?![\w-])", re.ASCII)
_SPOKEN = ("alt", "aria-label", "placeholder", "title")


@cache
def _stored_values():
    return {term.value for terms in Term.__subclasses__() for term in terms}


def variables_in(text, language):
    """Among Japanese, a term's stored value gives itself away too."""
    known = {*EVENTS, *(_stored_values() if language == "ja" else ())}
    return {*SNAKE_CASE.findall(text), *known.intersection(_WORD.findall(text))}


def words_of(element):
    """What is shown or read out, apart from boxes and what is marked as not language, such as a command to copy."""
    if isinstance(element, str):
        return element
    if element.tag in ("script", "style", "textarea") or element["translate"] == "no":
        return ""
    return " ".join([*(element[name] for name in _SPOKEN), *map(words_of, element.children)])


def variables_on(page, typed=()):
    """`typed` is what people wrote on the page themselves."""
    words = words_of(page.root)
    for text in typed:
        words = words.replace(text, " ")
    return variables_in(words, next(page.root.all("html"), page.root)["lang"])
