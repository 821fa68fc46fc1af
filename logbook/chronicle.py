"""The chronicle: voyages to read rather than to play, on a page, as one HTML file, or as plain text."""

import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from django.contrib.staticfiles import finders
from django.core.files.storage import default_storage
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve
from django.utils import timezone
from django.utils.http import content_disposition_header, urlencode
from django.utils.translation import gettext as _

from campaign.members import spectator_of
from campaign.models import Audience, Member, Picture
from campaign.pictures import CONTENT_TYPE
from campaign.visibility import visible_to
from fleet.models import Leader
from forum.markup import as_plain_text
from forum.models import Post
from forum.posts import COMMENTED
from forum.reading import posts_in, with_extras
from logbook.damage import DAMAGED
from logbook.declarations import ENTRY
from logbook.homecoming import REPORTED, RESULT_GIVEN
from logbook.models import Voyage
from logbook.offers import CHECKED
from logbook.progress import CLOSED
from logbook.rounds import RESEALED, SEALED
from logbook.rulings import NARRATED, OFFERED
from logbook.stage import STAGED
from logbook.state import voyages
from rules.i18n import counted, listed
from rules.voyage.flow import Ending
from web.pages import find, query_number, viewer_in

# A replay leaves these out, because they matter only while the voyage is played.
_BOOKKEEPING = [kind.name for kind in (SEALED, RESEALED, CLOSED)]
_OUTCOMES = [kind.name for kind in (REPORTED, RESULT_GIVEN)]
PAGE_SIZE = 50
INDENT = "\u3000"
# A text replay leaves out the sentences of these events, which say only that someone spoke.
_SPEECH = (COMMENTED.name, ENTRY.name, NARRATED.name)
# Finds links and pictures that point at this site. The templates and the sanitiser both write attributes this way.
_OWN_ADDRESS = re.compile(r'(?P<tag><(?:a|img)\b[^<>]*?) (?P<attribute>href|src)="(?P<path>/[^"]*)"')


@dataclass(frozen=True)
class ReplaySide:
    voyage: Voyage
    # Who led the fleet then.
    leader: Leader | None
    # The report and the result, as far as they have come.
    outcomes: list[Post]


@dataclass(frozen=True)
class Replay:
    voyage: Voyage
    # One for each fleet: a shared scene has two.
    sides: list[ReplaySide]
    posts: list[Post]

    @property
    def masters(self) -> list[Member]:
        return list(dict.fromkeys(post.author for post in self.posts if post.author and post.as_master))

    @property
    def has_secrets(self) -> bool:
        extras = [post.extras for post in self.posts if post.extras]
        audiences = [post.audience for post in self.posts]
        audiences += [passage.audience for each in extras for passage in each.passages]
        audiences += [shown.roll.audience for each in extras for shown in each.rolls]
        return any(audience and audience.revealed_by_id is None for audience in audiences)


def chronicle(viewer: Member) -> QuerySet[Voyage]:
    """Return the voyages, newest first. Cancelled ones are left out, because they never sailed."""
    sailed = voyages(viewer).filter(Q(ending=None) | ~Q(ending=Ending.CANCELLED))
    return sailed.select_related("closed").order_by("-pk")


def replay_of(viewer: Member, voyage: Voyage, *, comments: bool = True) -> Replay:
    left_out = _BOOKKEEPING + [COMMENTED.name] * (not comments)
    posts = with_extras(viewer, list(posts_in(viewer, voyage.thread).exclude(event__kind__in=left_out)))
    sides = [
        ReplaySide(side, _leader_of(side), [post for post in posts if _is_outcome_of(side, post)])
        for side in voyages(viewer).filter(thread=voyage.thread_id)
    ]
    return Replay(voyage, sides, posts)


def _leader_of(voyage: Voyage) -> Leader | None:
    return voyage.fleet.leaders.filter(Q(death=None) | Q(death__gt=voyage.opened_id or 0)).first()


def _is_outcome_of(voyage: Voyage, post: Post) -> bool:
    event = post.event
    return event.kind in _OUTCOMES and event.data["fleet_id"] == voyage.fleet_id and not hasattr(event, "void")


def title_of(voyage: Voyage) -> str:
    return voyage.title or _("Voyage %(number)s") % {"number": voyage.number}


def replay_text(replay: Replay) -> str:
    voyage = replay.voyage
    stage = [voyage.main_action.label, voyage.place_label, voyage.time_label]
    sections = {
        _("Cast"): list(_cast(replay)),
        _("Stage"): [" / ".join(filter(None, stage))],
        _("The story"): ["\n\n".join(f"#{post.number}\n{text}" for post in replay.posts if (text := post_text(post)))],
        _("How it ended"): list(_outcome(replay)),
    }
    head = [
        f"『{title_of(voyage)}』",
        f"{voyage.campaign.name} {timezone.localtime(voyage.thread.created_at):%Y/%m/%d}",
    ]
    head += [_("This copy holds secrets. Take care whom you show it to.")] * replay.has_secrets
    blocks = [head, *([f"■{heading}", *lines] for heading, lines in sections.items())]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def post_text(post: Post) -> str:
    """Return a post as plain text. It must have been through `with_extras`."""
    spoken = "\n".join(_words(post))
    lines = [speaker_of(post) + _(": ") + spoken.replace("\n", f"\n{INDENT}")] if spoken else []
    facts = [f"{INDENT}▼{fact}" for fact in _facts(post)]
    # The Master sets a scene before offering its targets; every other fact comes before the words about it.
    lines = lines + facts if post.event.kind == OFFERED.name else facts + lines
    for shown in post.extras.rolls if post.extras else []:
        seal = _secret_mark(shown.roll.audience) if shown.roll.audience_id != post.audience_id else ""
        lines.append(f"{INDENT}{seal}{_('(rattle, rattle)')} {shown.roll.text or shown.roll.command}")
    if post.extras and post.extras.attachments:
        lines.append(INDENT + _("(a picture)") * len(post.extras.attachments))
    marks = _secret_mark(post.audience) + (f"〔{_('Void')}〕" if hasattr(post.event, "void") else "")
    return "\n".join(marks + line for line in lines)


def speaker_of(post: Post) -> str:
    if post.voice:
        return post.voice
    return _("Master") if post.as_master or post.author is None else post.author.name


def _cast(replay: Replay) -> Iterator[str]:
    for side in replay.sides:
        fleet = side.voyage.fleet
        yield f"{side.leader.name if side.leader else fleet.name} ({fleet.name}) …… {fleet.player.name}"
    if replay.masters:
        yield f"{_('Master')} …… {listed(master.name for master in replay.masters)}"


def _outcome(replay: Replay) -> Iterator[str]:
    for side in replay.sides:
        ending = side.voyage.ending
        yield side.voyage.fleet.name + _(": ") + (ending.label if ending else _("Still at sea"))
        for post in side.outcomes:
            if post.event.kind == RESULT_GIVEN.name:
                yield INDENT + post.event.sentence
            elif loot := post.event.data["report"]["loot"]:
                yield INDENT + _("Loot") + _(": ") + counted(loot)


def _words(post: Post) -> Iterator[str]:
    passages = post.extras.passages if post.extras else []
    for passage in passages:
        is_apart = passage.audience and passage.audience.pk != post.audience_id
        text = as_plain_text(passage.html)
        yield f"{_secret_mark(passage.audience)}（{text}）" if is_apart else text
    if not passages and post.body.strip():
        yield as_plain_text(post.html)


def _facts(post: Post) -> Iterator[str]:
    event, data = post.event, post.event.data
    if event.kind in _SPEECH:
        return
    if event.kind == CHECKED.name and data["face"]:
        roll = f"{data['submitted']} + 1D{data['dice'][0][0]}[{data['face']}] = {data['submitted'] + data['face']}"
        yield f"{_('(rattle, rattle)')} {roll}"
    elif event.kind == DAMAGED.name and data.get("dice"):
        yield f"{_('(rattle, rattle)')} {data['command']}{[face for _sides, face in data['dice']]}"
    elif event.kind == STAGED.name:
        for rolled in filter(None, data["how"].get("dice", {}).values()):
            yield f"{_('(rattle, rattle)')} 2D6{[face for _sides, face in rolled]}"
    yield event.sentence


def _secret_mark(audience: Audience | None) -> str:
    return f"〔{_('Secret')}〕" if audience and audience.revealed_by_id is None else ""


def replay_html(viewer: Member, replay: Replay) -> str:
    """Return the replay as one file. Pictures are embedded, and links to other pages of the site become text."""

    def detached(found: re.Match[str]) -> str:
        address = _address_within_file(viewer, replay, found["attribute"], found["path"])
        return f'{found["tag"]} {found["attribute"]}="{address}"' if address else found["tag"]

    styles = "".join(Path(str(finders.find(name))).read_text(encoding="utf-8") for name in ("site.css", "story.css"))
    context = {"replay": replay, "voyage": replay.voyage, "styles": styles}
    return _OWN_ADDRESS.sub(detached, render_to_string("chronicle/standalone.html", context))


def _address_within_file(viewer: Member, replay: Replay, attribute: str, path: str) -> str:
    try:
        route = resolve(path)
    except Resolver404:
        return ""
    if route.url_name == "anchor" and route.kwargs["thread_id"] == replay.voyage.thread_id:
        return f"#p{route.kwargs['number']}"
    if route.url_name == "picture" and attribute == "src":
        picture = Picture.objects.filter(visible_to(viewer), pk=route.kwargs["picture_id"]).first()
        if picture and default_storage.exists(picture.file):
            with default_storage.open(picture.file) as file:
                return f"data:{CONTENT_TYPE};base64,{b64encode(file.read()).decode()}"
    return ""


def chronicle_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    shown = chronicle(viewer_in(request, campaign_id))
    if before := query_number(request, "before"):
        shown = shown.filter(pk__lt=before)
    found = list(shown[: PAGE_SIZE + 1])
    context = {"voyages": found[:PAGE_SIZE], "older": found[-2].pk if len(found) > PAGE_SIZE else None}
    return render(request, "chronicle/chronicle.html", context)


def replay_page(request: HttpRequest, voyage_id: int) -> HttpResponse:
    _reader, shown = _replay_asked_for(request, voyage_id)
    options = {name: request.GET.get(name) == "1" for name in ("no_comments", "secrets")}
    query = urlencode({name: 1 for name, is_on in options.items() if is_on})
    return render(
        request, "chronicle/replay.html", {"replay": shown, "voyage": shown.voyage, "query": query, **options}
    )


def download_html(request: HttpRequest, voyage_id: int) -> HttpResponse:
    return _download(replay_html(*_replay_asked_for(request, voyage_id)), "text/html", f"voyage-{voyage_id}.html")


def download_text(request: HttpRequest, voyage_id: int) -> HttpResponse:
    _reader, shown = _replay_asked_for(request, voyage_id)
    return _download(replay_text(shown), "text/plain", f"voyage-{voyage_id}.txt")


def _replay_asked_for(request: HttpRequest, voyage_id: int) -> tuple[Member, Replay]:
    """Return the reader and the replay. Replays get passed around, so secrets are left out unless `?secrets=1`."""
    viewer, voyage = find(request, Voyage, voyage_id, voyages)
    reader = viewer if request.GET.get("secrets") == "1" else spectator_of(viewer.campaign)
    return reader, replay_of(reader, voyage, comments=request.GET.get("no_comments") != "1")


def _download(content: str, media_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=f"{media_type}; charset=utf-8", headers=headers)
