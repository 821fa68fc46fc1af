"""Fail unless every message has exactly one sound Japanese translation. Needs no GNU gettext."""

import argparse
import ast
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from pathlib import Path

import polib
from django.utils.translation.template import templatize

# What the leading arguments of each function are.
SIGNATURES = {
    **dict.fromkeys(["_", "gettext", "gettext_lazy", "gettext_noop"], ("msgid",)),
    **dict.fromkeys(["ngettext", "ngettext_lazy"], ("msgid", "plural")),
    **dict.fromkeys(["pgettext", "pgettext_lazy"], ("context", "msgid")),
    **dict.fromkeys(["npgettext", "npgettext_lazy"], ("context", "msgid", "plural")),
}
LITERAL = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
TEMPLATE_CALL = re.compile(rf"\b(?:_|n?p?gettext)\({LITERAL}(?:, {LITERAL})*(?:, ?count)?\)")
TEMPLATE_SYNTAX = re.compile(r"({%.*?%}|{{.*?}}|{#.*?#})")
PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[-#0+]*\d*(?:\.\d+)?[sdrf]")
# Abbreviations such as DSP and the d of 2d6 read the same in both languages.
WORD = re.compile(r"[A-Za-z][a-z]|[ぁ-ゖァ-ヺ一-鿿]")
PRODUCT_NAME = "Fleet Voyage"
CLASS_BLOCK = re.compile(r'class="[^"]*?{% block (\w+) %}')
SPOKEN_ATTRIBUTES = {"alt", "aria-label", "hx-confirm", "label", "placeholder", "title"}


@dataclass(frozen=True)
class Message:
    msgid: str
    context: str | None = None
    plural: str | None = None
    file: str = field(default="", compare=False)

    def __str__(self) -> str:
        return repr(self.msgid) + (f" (context {self.context!r})" if self.context else "")


def calls(source: str, file: str, problems: list[str]) -> Iterator[Message]:
    for node in ast.walk(ast.parse(source, file)):
        if not isinstance(node, ast.Call):
            continue
        roles = SIGNATURES.get(getattr(node.func, "id", None) or getattr(node.func, "attr", ""), ())
        arguments = dict(zip(roles, node.args, strict=False))
        if any(isinstance(argument, ast.JoinedStr | ast.BinOp) for argument in arguments.values()):
            problems.append(f"{file}:{node.lineno}: message is built before it is translated")
        elif arguments and all(isinstance(argument, ast.Constant) for argument in arguments.values()):
            yield Message(**{role: argument.value for role, argument in arguments.items()}, file=file)


def template_messages(source: str, file: str, problems: list[str]) -> Iterator[Message]:
    for call in TEMPLATE_CALL.findall(templatize(source, file)):
        for message in calls(call, file, problems):
            # Django doubles the percent signs of _("...") when it renders, but not when it extracts.
            yield replace(message, msgid=message.msgid.replace("%", "%%")) if call.startswith("_") else message


class BareText(HTMLParser):
    """Finds words that a reader would meet untranslated. `translate="no"` exempts an element."""

    def __init__(self, template: str, class_blocks: set[str]) -> None:
        super().__init__()
        self.found: list[tuple[int, str]] = []
        self.exempt: list[str] = []
        self.feed("".join(self.markup(template, class_blocks)))
        self.close()

    @staticmethod
    def markup(template: str, class_blocks: set[str]) -> Iterator[str]:
        closing = None
        # The pieces are text and template syntax by turns.
        for number, piece in enumerate(TEMPLATE_SYNTAX.split(template)):
            words = piece[2:-2].split() if number % 2 and piece.startswith("{%") else []
            tag = words[0] if words else None
            if tag == closing:
                closing = None
            names_a_class = tag == "block" and words[-1] in class_blocks
            if closing is None and (names_a_class or tag in ("blocktranslate", "blocktrans", "comment")):
                closing = f"end{tag}"
            shown = number % 2 == 0 and closing is None
            yield piece if shown else " " + "\n" * piece.count("\n")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if tag in ("script", "style") or attributes.get("translate") == "no" or tag in self.exempt[-1:]:
            if tag not in ("img", "input"):
                self.exempt.append(tag)
            return
        is_button = tag == "input" and attributes.get("type") in ("submit", "button", "reset")
        for name, value in attrs:
            if name in SPOKEN_ATTRIBUTES or (is_button and name == "value"):
                self.handle_data(value or "")

    def handle_endtag(self, tag: str) -> None:
        if tag in self.exempt[-1:]:
            self.exempt.pop()

    def handle_data(self, data: str) -> None:
        if not self.exempt and (word := WORD.search(data.replace(PRODUCT_NAME, " " * len(PRODUCT_NAME)))):
            self.found.append((self.getpos()[0] + data.count("\n", 0, word.start()), " ".join(data.split())))


def used_messages(root: Path, problems: list[str]) -> list[Message]:
    messages: list[Message] = []
    packages = sorted(init.parent for init in root.glob("*/__init__.py") if init.parent.name != "tests")
    for path in (path for package in packages for path in sorted(package.rglob("*.py"))):
        messages += calls(path.read_text("utf-8"), path.relative_to(root).as_posix(), problems)
    templates = {
        path.relative_to(root).as_posix(): path.read_text("utf-8")
        for path in sorted(root.glob("templates/**/*"))
        if path.suffix in (".html", ".svg", ".txt", ".xml")
    }
    # What a page puts in a block that its parent opens inside class="..." is not text.
    class_blocks = {name for source in templates.values() for name in CLASS_BLOCK.findall(source)}
    for file, source in templates.items():
        messages += template_messages(source, file, problems)
        for line, text in BareText(source, class_blocks).found:
            problems.append(f"{file}:{line}: text outside a translate tag: {text!r}")
    return list(dict.fromkeys(messages))


def translations(root: Path, problems: list[str]) -> dict[Message, str]:
    found: dict[Message, str] = {}
    files: dict[tuple[str | None, str], str] = {}
    for path in sorted(root.glob("locale/ja/*.po")):
        file = path.relative_to(root).as_posix()
        for entry in polib.pofile(str(path), encoding="utf-8"):
            message = Message(entry.msgid, entry.msgctxt, entry.msgid_plural or None, file)
            if entry.obsolete:
                continue
            if first := files.get((entry.msgctxt, entry.msgid)):
                problems.append(f"{file}: defined twice, first in {first}: {message}")
            files.setdefault((entry.msgctxt, entry.msgid), file)
            found.setdefault(message, (entry.msgstr_plural.get(0, entry.msgstr) if entry.translated() else "").strip())
    return found


def placeholders_match(message: Message, translation: str) -> bool:
    def of(text: str) -> tuple[set[str], list[str]]:
        found = [placeholder for placeholder in PLACEHOLDER.findall(text) if placeholder != "%%"]
        return set(found), [placeholder for placeholder in found if "(" not in placeholder]

    source = message.plural or message.msgid
    # Where the text is formatted, a lone percent sign raises.
    stray_percent = PLACEHOLDER.search(source) and "%" in PLACEHOLDER.sub("", translation)
    return of(source) == of(translation) and not stray_percent


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", nargs="?", type=Path, default=Path(__file__).resolve().parent.parent)
    parser.add_argument("--missing", action="store_true", help="print only the missing messages, as JSON lines")
    options = parser.parse_args(arguments)

    problems: list[str] = []
    used = used_messages(options.root, problems)
    translated = translations(options.root, problems)
    missing = [message for message in used if message not in translated]
    if options.missing:
        for message in missing:
            print(json.dumps({key: value for key, value in vars(message).items() if value}, ensure_ascii=False))
        return 0

    problems += [f"{message.file}: no translation: {message}" for message in missing]
    in_use = set(used)
    for message, translation in translated.items():
        if message not in in_use:
            problems.append(f"{message.file}: unused: {message}")
        elif not translation:
            problems.append(f"{message.file}: empty or fuzzy translation: {message}")
        elif not placeholders_match(message, translation):
            problems.append(f"{message.file}: placeholders differ: {message}")
    print("\n".join(problems) or f"All {len(used)} messages are translated.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
