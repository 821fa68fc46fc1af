"""A rendered post as plain text, for copies that cannot hold markup."""

from html.parser import HTMLParser
from urllib.parse import unquote

_LINE_TAGS = frozenset({"br", "p", "hr", "pre", "blockquote", "ul", "ol", "li", "tr", "h3", "h4", "h5", "h6"})
_RULE = "――――――――"


def as_plain_text(html: str) -> str:
    """Keep lines, lists, quotations, ruby and addresses, written as on a Japanese board, and drop emphasis."""
    reader = _Reader()
    reader.feed(html)
    reader.close()
    reader.end_line()
    return "\n".join(reader.lines)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._line = self._bullet = self._last_closed = ""
        self._open: list[tuple[str, dict[str, str | None]]] = []
        # For each open list, the next item's number, or None if it has bullets.
        self._numbers: list[int | None] = []

    def end_line(self) -> None:
        if self._line.strip():
            quoted = "＞" * sum(tag == "blockquote" for tag, _attributes in self._open)
            self.lines.append(quoted + self._bullet + self._line.rstrip())
            self._bullet = ""
        self._line = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if tag in _LINE_TAGS:
            self.end_line()
        if tag == self._last_closed == "p" and not self._open:
            self.lines.append("")
        elif tag == "hr":
            self.lines.append(_RULE)
        elif tag in ("ul", "ol"):
            self._numbers.append(int(attributes.get("start") or 1) if tag == "ol" else None)
        elif tag == "li":
            number = int(attributes["value"] or 0) if "value" in attributes else self._numbers[-1]
            self._bullet = "\u3000" * (len(self._numbers) - 1) + ("・" if number is None else f"{number}. ")
            self._numbers[-1] = None if number is None else number + 1
        elif tag in ("td", "th"):
            self._line += "｜"
        elif attributes.get("class") == "command":
            self._line += "〈"
        if tag not in ("br", "hr"):
            self._open.append((tag, attributes))

    def handle_endtag(self, tag: str) -> None:
        if tag in _LINE_TAGS:
            self.end_line()
        # The sanitiser has closed every tag, in order.
        self._last_closed, attributes = self._open.pop()
        address = unquote(attributes.get("href") or "")
        if tag in ("ul", "ol"):
            self._numbers.pop()
        elif attributes.get("class") == "command":
            self._line += "〉"
        elif address.startswith("http") and not unquote(self._line).endswith(address):
            self._line += f" ({attributes['href']})"

    def handle_data(self, data: str) -> None:
        if not any(tag == "pre" for tag, _attributes in self._open):
            self._line += data.replace("\n", "")
        else:
            self.lines += data.rstrip("\n").split("\n")
