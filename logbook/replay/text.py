"""A voyage as plain text, laid out like a printed リプレイ: who speaks, what they say, and the dice between."""

from collections.abc import Iterator

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Audience
from forum.markup import as_plain_text
from forum.models import Post
from logbook import events
from logbook.models import Voyage
from logbook.selectors.chronicle import COMMENT, Replay
from rules.wording import counted, listed

INDENT = "\u3000"
# Their sentences say only that someone spoke.
_SPEECH = (COMMENT, events.ENTRY.name, events.NARRATED.name)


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
    """For a post that has been through `with_extras`."""
    spoken = "\n".join(_words(post))
    lines = [speaker_of(post) + _(": ") + spoken.replace("\n", f"\n{INDENT}")] if spoken else []
    facts = [f"{INDENT}▼{fact}" for fact in _facts(post)]
    # The Master sets a scene before offering its targets; every other fact comes before the words about it.
    lines = lines + facts if post.event.kind == events.OFFERED.name else facts + lines
    for shown in post.extras.rolls if post.extras else []:
        seal = _seal(shown.roll.audience) if shown.roll.audience_id != post.audience_id else ""
        lines.append(f"{INDENT}{seal}{_('(rattle, rattle)')} {shown.roll.text or shown.roll.command}")
    if post.extras and post.extras.attachments:
        lines.append(INDENT + _("(a picture)") * len(post.extras.attachments))
    marks = _seal(post.audience) + (f"〔{_('Void')}〕" if hasattr(post.event, "void") else "")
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
            if post.event.kind == events.RESULT_GIVEN.name:
                yield INDENT + post.event.sentence
            elif loot := post.event.data["report"]["loot"]:
                yield INDENT + _("Loot") + _(": ") + counted(loot)


def _words(post: Post) -> Iterator[str]:
    passages = post.extras.passages if post.extras else []
    for passage in passages:
        is_apart = passage.audience and passage.audience.pk != post.audience_id
        text = as_plain_text(passage.html)
        yield f"{_seal(passage.audience)}（{text}）" if is_apart else text
    if not passages and post.body.strip():
        yield as_plain_text(post.html)


def _facts(post: Post) -> Iterator[str]:
    event, data = post.event, post.event.data
    if event.kind in _SPEECH:
        return
    if event.kind == events.CHECKED.name and data["face"]:
        roll = f"{data['submitted']} + 1D{data['dice'][0][0]}[{data['face']}] = {data['submitted'] + data['face']}"
        yield f"{_('(rattle, rattle)')} {roll}"
    elif event.kind == events.DAMAGED.name and data.get("dice"):
        yield f"{_('(rattle, rattle)')} {data['command']}{[face for _sides, face in data['dice']]}"
    elif event.kind == events.STAGED.name:
        for rolled in filter(None, data["how"].get("dice", {}).values()):
            yield f"{_('(rattle, rattle)')} 2D6{[face for _sides, face in rolled]}"
    yield event.sentence


def _seal(audience: Audience | None) -> str:
    return f"〔{_('Secret')}〕" if audience and audience.revealed_by_id is None else ""
