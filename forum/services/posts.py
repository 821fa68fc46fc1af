from collections.abc import Sequence

from django.db.models import F

from campaign.models import Cup, Event, Member
from campaign.services import audiences
from campaign.writing import Turn, write
from forum import events, markup
from forum.kinds import THREADS, ThreadKind
from forum.models import Post, Thread
from rules.typed import checked_text, required_text


def open_thread(turn: Turn, kind: ThreadKind, title: str) -> Thread:
    cup = Cup.objects.create(campaign=turn.campaign)
    return Thread.objects.create(campaign=turn.campaign, kind=kind.name, title=title, cup=cup)


def publish(
    thread: Thread, event: Event, body: str = "", *, author: Member | None, voice: str = "", as_master: bool = False
) -> Post:
    """Give an event its place in a thread, for the event's own audience."""
    Thread.objects.filter(pk=thread.pk).update(post_count=F("post_count") + 1)
    thread.refresh_from_db(fields=["post_count"])
    return Post.objects.create(
        campaign_id=thread.campaign_id,
        thread=thread,
        number=thread.post_count,
        event=event,
        author=author,
        voice=voice,
        as_master=as_master,
        body=checked_text(body),
        html=markup.render(body),
        audience=event.audience,
    )


@write
def comment(
    turn: Turn, thread: Thread, text: str, *, for_masters: bool = False, readers: Sequence[Member] = ()
) -> Event:
    """Talk out of character: its brackets declare nothing. It is secret if it names who it is for."""
    audience = None
    if for_masters:
        parties = THREADS[thread.kind].parties(thread)
        audience = audiences.masters(turn, parties=parties, readers=[turn.actor, *readers])
    elif readers:
        audience = audiences.only(turn, [turn.actor, *readers])
    event = turn.record(events.COMMENTED, audience=audience, thread_id=thread.pk)
    publish(thread, event, required_text(text), author=turn.actor)
    return event
