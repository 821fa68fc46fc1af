"""The campaigns that are measured."""

from datetime import timedelta

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.test import Client

from accounts.tokens import create_token
from campaign.models import Campaign, Scope, User
from fleet.models import Fleet
from forum.models import Post
from forum.search import POST_INDEX
from forum.searching import searchable
from logbook.models import Voyage
from notify.notices import catch_up
from operations.demo.cast import Seat
from rules.voyage.terms import PLACES
from rules.world.atlas import EntryKind
from rules.world.places import Place
from scripts.benchmark.cast import CROWD_CAMPAIGNS, FLEETS, Cast, Player, Size
from scripts.benchmark.prose import HIDDEN, POSTS_PER_PAGE, RARE_POSTS, RARE_WORD, last_page, prose
from scripts.benchmark.seeding.multiplying import Stretch
from scripts.benchmark.seeding.playing import Group, gather
from world.models import AtlasEntry
from world.preparing import add_atlas_entry

_TEN_YEARS = timedelta(days=3650)
_VOYAGES_PLAYED = 3
_POSTS_PLAYED = 20
# The offer, its secret outcomes and the pick, which stand just before the last page.
_POSTS_BEFORE_A_DIE = 3
_ENTRY_KINDS = (EntryKind.PLACE, EntryKind.PERSON, EntryKind.FACTION, EntryKind.PERSON, EntryKind.PERSON)


def seed_campaign(size: Size) -> None:
    """Ten years of closed voyages, and one under way for each fleet."""
    # Indexing the posts at the end is quicker than one at a time.
    with connection.schema_editor() as editor:
        POST_INDEX.drop(apps, editor)
    group = gather("bench")
    group.read_everything()
    stretch = Stretch()
    for voyages_left in reversed(range(_VOYAGES_PLAYED)):
        for player in group.players:
            group.whole_voyage(player, buys=voyages_left > 0)
    group.read_everything()
    stretch.repeat((size.voyages - FLEETS) // (FLEETS * _VOYAGES_PLAYED) - 1, over=_TEN_YEARS)
    fill_atlas(group.master, size.atlas_entries)

    for player in group.players:
        group.set_sail(player)
    first, second, *_others = group.players
    posts_to_come = size.longest_voyage - first.voyage.thread.post_count + 1
    _lengthen(group, second, second.voyage.thread.post_count + size.posts - Post.objects.count() - posts_to_come)
    group.write(second)
    _lengthen(group, first, size.longest_voyage - POSTS_PER_PAGE - _POSTS_BEFORE_A_DIE)
    outcome, *exchanges = last_page()
    group.check(first, outcome)
    for written, reply in zip(exchanges[::2], exchanges[1::2], strict=True):
        group.write(first, written)
        group.reply(first, reply)
    catch_up()
    _plant_the_rare_word()
    with connection.schema_editor() as editor:
        POST_INDEX.create(apps, editor)

    seeded = Size(
        Post.objects.count(), Voyage.objects.count(), first.voyage.thread.post_count, AtlasEntry.objects.count()
    )
    if seeded != size:
        raise RuntimeError(f"Seeding made {seeded}, not {size}.")


def fill_atlas(master: Seat, entries: int) -> None:
    """One entry in five is a place, and every other one is known to all."""
    for number in range(entries):
        kind, is_known = _ENTRY_KINDS[number % len(_ENTRY_KINDS)], number % 2 == 0
        details = Place(number % len(PLACES), 1, by_dice=False) if kind is EntryKind.PLACE else None
        name = f"{'既知' if is_known else HIDDEN}{number}号"
        add_atlas_entry(
            master.call, kind, name, details, text=prose(number), masters_text=prose(-number), public=is_known
        )


def seed_crowd() -> None:
    for number in range(CROWD_CAMPAIGNS):
        with transaction.atomic():
            group = gather(f"crowd{number}")
            for player in group.players:
                group.set_sail(player)
    catch_up()


def sign_in(campaign: Campaign) -> Cast:
    master = campaign.members.get(is_master=True).user
    players = [
        Player(_session_of(fleet.player.user), fleet.pk, fleet.name, fleet.voyages.latest("pk").pk)
        for fleet in Fleet.objects.filter(campaign=campaign)
    ]
    return Cast(campaign.pk, _session_of(master), create_token(master, "bench", Scope.MASTER), tuple(players))


def _session_of(user: User) -> str:
    # The people of an imported campaign have yet to claim their places.
    user.is_active = True
    user.save(update_fields=["is_active"])
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def _lengthen(group: Group, player: Seat, posts: int) -> None:
    group.reply(player)
    group.read_everything()
    start = player.voyage.thread.post_count
    stretch = Stretch()
    group.write(player)
    group.check(player)
    group.talk_until(player, start + _POSTS_PLAYED)
    group.read_everything()
    stretch.repeat((posts - start) // _POSTS_PLAYED - 1)
    group.talk_until(player, posts)


def _plant_the_rare_word() -> None:
    written = list(Post.objects.filter(event__kind="voyage.narrated").order_by("pk").values_list("pk", flat=True))
    for post in Post.objects.filter(pk__in=written[:: len(written) // RARE_POSTS][:RARE_POSTS]):
        post.body, post.html = (text.replace("を", f"と{RARE_WORD}を", 1) for text in (post.body, post.html))
        post.folded = searchable(post.html)
        post.save()
