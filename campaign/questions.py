"""Asking first: the page between a form and a move that spends, destroys or cannot be taken back.

A form returns a `Question` from its `question` method. The page repeats the form's fields as hidden ones and holds its
uploads, so what is agreed to is exactly what was sent. If the question has changed by the time it is answered, it is
asked again.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from campaign.models import User
from campaign.views.held_files import fields_to_repeat

YES, BACK = "yes", "back"
_NOT_REPEATED = ("question_answer", "question_asked")


@dataclass(frozen=True)
class Question:
    """All of its words are translated already. `lines` and `total` pair a thing with an amount, which may be ""."""

    title: str
    # The label of the button that goes ahead, such as "Sell for 60".
    yes: str
    lines: Sequence[tuple[str, str | int]] = ()
    total: tuple[str, str | int] | None = None
    # What happens next, or what cannot be taken back.
    warning: str = ""
    # Other ways to go on, as (answer, label). The form finds the one chosen in its `question_answer`.
    alternatives: Sequence[tuple[str, str]] = ()

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]


@dataclass
class Unanswered(Exception):
    """Raised in a view, like `Http404`. `AskFirst` draws the question in place of that view's page."""

    question: Question


class AskFirst(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Unanswered):
            return None
        owner = request.user if isinstance(request.user, User) else None
        sent = [(name, value) for name, value in fields_to_repeat(request, owner) if name not in _NOT_REPEATED]
        context = {"question": exception.question, "sent": sent, "has_changed": "question_asked" in request.POST}
        return render(request, "parts/question.html", context)
