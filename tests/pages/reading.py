"""Pages as a browser without JavaScript reads them, so that tests send exactly what the forms hold."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urldefrag

from django.test import Client

_VOID = {"input", "br", "img", "meta", "link", "hr"}


@dataclass
class Element:
    tag: str
    attributes: dict
    children: list = field(default_factory=list)

    def __getitem__(self, name):
        return self.attributes.get(name) or ""

    def __contains__(self, name):
        return name in self.attributes

    def all(self, *tags):
        for child in self.children:
            if isinstance(child, Element):
                if not tags or child.tag in tags:
                    yield child
                yield from child.all(*tags)

    @property
    def text(self):
        return "".join(child if isinstance(child, str) else child.text for child in self.children)


class _Tree(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.open = [Element("", {})]
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        element = Element(tag, dict(attributes))
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            assert self.open.pop().tag == tag, f"</{tag}> closes another element, at line {self.getpos()[0]}"

    def handle_data(self, data):
        self.open[-1].children.append(data)


class Page:
    def __init__(self, client, response):
        self.client, self.response, self.status = client, response, response.status_code
        self.path = response.request["PATH_INFO"]
        self.html = response.content.decode()
        self.root = _Tree(self.html).open[0]

    @property
    def failure(self):
        """What the page says went wrong."""
        return " ".join(word for each in self.root.all() if each["id"] == "failure" for word in each.text.split())

    @property
    def boxes(self):
        """The text in every box, editable or not."""
        areas = [area.text.removeprefix("\n") for area in self.root.all("textarea")]
        return areas + [box["value"] for box in self.root.all("input") if box["type"] == "text"]

    @property
    def is_question(self):
        return any(form["id"] == "question" for form in self.root.all("form"))

    @property
    def reckoning(self):
        """The lines of the question that this page asks."""
        assert self.is_question, f"{self.path} ({self.status}) asks nothing: {self.failure}"
        return [line.text for lines in self.root.all("ul") if lines["class"] == "reckoning" for line in lines.all("li")]

    def agree(self):
        return self.form("yes").send()

    def form(self, button):
        """The form with a button of this name, as pressing that button would send it."""
        for form in self.root.all("form"):
            for pressed in form.all("button"):
                if button in (pressed.text.strip(), pressed["value"]) and pressed["type"] != "button":
                    action = urldefrag(pressed["formaction"] or form["action"]).url or self.path
                    named = {pressed["name"]: [pressed["value"]]} if pressed["name"] else {}
                    return Filled(self.client, action, _values(form) | named)
        raise AssertionError(f"{self.path} ({self.status}) has no button “{button}”")


@dataclass
class Filled:
    client: Client
    action: str
    fields: dict

    def fill(self, typed):
        return Filled(self.client, self.action, self.fields | typed)

    def send(self, client=None, *, follow=True, **headers):
        client = client or self.client
        return Page(client, client.post(self.action, self.fields, follow=follow, headers=ENGLISH | headers))


ENGLISH = {"Accept-Language": "en"}


def open_page(client, path, language="en", **headers):
    return Page(client, client.get(path, follow=True, headers={"Accept-Language": language, **headers}))


def _values(form):
    values = {}
    for control in form.all("input", "textarea", "select"):
        value = control["value"]
        if control.tag == "textarea":
            value = control.text.removeprefix("\n")
        elif control.tag == "select":
            options = list(control.all("option"))
            value = next((option for option in options if "selected" in option), options[0])["value"]
        elif control["type"] in ("checkbox", "radio"):
            if "checked" not in control:
                continue
            value = value if "value" in control else "on"
        if control["name"] and "disabled" not in control:
            values.setdefault(control["name"], []).append(value)
    return values
