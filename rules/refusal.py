from collections.abc import Sequence


class Refusal(Exception):
    """A move that is not allowed: a stable `code` for programs and a translated `message` for people.

    `details` fill the message's `%(name)s` placeholders. `problems` lists the parts of a refusal
    that has several causes, such as a formation with three bad lines.
    """

    def __init__(self, code: str, message: str = "", /, *, problems: Sequence["Refusal"] = (), **details: object):
        self.code = code
        self.details = details
        self.problems = tuple(problems)
        self.message = (message % details if details else message) or code
        super().__init__(self.message)

    @property
    def line(self) -> int | None:
        """The line of the typed text that it is about, if any."""
        line = self.details.get("line")
        return line if isinstance(line, int) else None
