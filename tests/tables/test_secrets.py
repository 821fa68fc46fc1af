"""What is hidden at a table stays hidden: if a reader cannot tell two deals apart, neither leaks."""

import json
import random
import re

import pytest
from django.db import transaction

from campaign.models import Event
from campaign.visibility import events
from forum.models import Post
from rules import Refusal
from rules.cards import Card
from rules.table import MASTER
from tests.pages.reading import open_page
from tests.rules.table.playing import random_answer
from tests.tables.sitting import ANN, CARD_GAMES, GAMES, PIRATE, Sitting, deal_again, hands

pytestmark = pytest.mark.slow

_PER_REQUEST = re.compile(r'name="(csrfmiddlewaretoken|key)" value="[^"]*"|just now|waiting \d+.minutes?')


def all_that_is_shown(sitting, person, client):
    thread = sitting.table.thread_id
    paths = [sitting.url, f"{sitting.url}live/?after=0", f"/threads/{thread}/rolls.json", "/inbox/"]
    for path in paths[:1] + paths[-1:]:
        client.get(path)
    pages = [_PER_REQUEST.sub("", client.get(path).content.decode()) for path in paths]
    return [*pages, json.dumps([event.data for event in events(person.viewer)])]


def look_through(master, player):
    client = master.client
    client.post(f"/campaigns/{master.member.campaign_id}/view-as/", {"member": player.member.pk})
    assert "Back to yourself" in open_page(client, f"/campaigns/{master.member.campaign_id}/").html
    return client


@pytest.mark.parametrize("game", CARD_GAMES)
def test_no_one_can_tell_when_the_deck_and_the_others_hands_are_dealt_differently(world, master, player, rival, game):
    sitting = Sitting(world, game)
    if game == "contest":
        sitting.do(player, "request", about="腕相撲", ability="strength", against=[PIRATE])
    readers = [(master, MASTER, master.client), (rival, 2, rival.client), (master, None, look_through(master, player))]

    for person, seat, client in readers:
        before = all_that_is_shown(sitting, person, client)
        deal_again(sitting.table, keeping=seat)
        assert all_that_is_shown(sitting, person, client) == before

    own = all_that_is_shown(sitting, player, player.client)
    deal_again(sitting.table, keeping=None)
    assert all_that_is_shown(sitting, player, player.client)[0] != own[0]


def test_a_hidden_event_on_the_dice_games_track_is_the_masters_alone(world, master, player):
    sitting = Sitting(world, "pool")

    sitting.write(master, "【イベント 3「海竜が来る」】")

    assert "海竜が来る" in json.dumps(sitting.table.stored_state, ensure_ascii=False)
    shown = "".join(all_that_is_shown(sitting, player, player.client))
    assert "海竜" not in shown
    assert json.dumps("海竜")[1:-1] not in shown


def test_a_sealed_round_and_a_sealed_charge_leave_the_same_trace(world, player):
    sitting = Sitting(world, "rounds")
    first, *_others, last = sitting.choices(1, "seal", "card")

    def trace(text):
        with transaction.atomic():
            event = sitting.write(player, f"構える。{text}")
            post, table = Post.objects.get(event=event), sitting.table
            seen = [event.kind, event.data, post.body, post.html, post.typed, post.folded, table.version]
            seen += [Event.objects.count(), table.game.view(table.state, MASTER)]
            transaction.set_rollback(True)
        return seen

    assert trace(f"【ラウンド {first}】") == trace(f"【ラウンド {last} 海賊】") == trace("【チャージ】")


def test_those_who_seal_together_do_not_make_each_others_pages_stale_until_the_turn_moves_on(
    world, master, player, rival
):
    sitting = Sitting(world, "rounds")
    seen = sitting.table.version

    for person in (player, rival, master):
        sitting.write(person, "【チャージ】", seen=seen)

    assert sitting.table.version == seen + 1


def test_words_cannot_give_a_sealed_card_away_and_a_secret_part_makes_no_move(world, player, refused):
    sitting = Sitting(world, "rounds")
    sealed = sitting.choices(1, "seal", "card")[0]

    with refused("sealed_card_named"):
        sitting.do(player, "seal", text=f"{sealed}で行く", card=sealed)
    with refused("move_in_secret"):
        sitting.write(player, f"ふむ[secret]【ラウンド {sealed}】[/secret]")


def test_a_post_that_is_all_secret_is_not_there_for_the_others(world, player, rival):
    event = Sitting(world, "pool").write(player, "[secret]裏切ります[/secret]")

    assert event in events(world.master.viewer)
    assert event not in events(rival.viewer)


@pytest.mark.parametrize("game", GAMES)
def test_through_a_scene_at_random_no_event_names_a_card_that_is_still_held(world, game):
    sitting, rng, made = Sitting(world, game), random.Random(7), 0
    people = [world.master, world.player, world.rival]
    for _step in range(25):
        table = sitting.table
        seat = rng.choice(sorted(table.game.awaited(table.state)))
        options = [each for each in table.game.moves(table.state, seat) if not each.rule.rare]
        option = rng.choice([each for each in options if each.rule.name != "end_scene"])
        answers = {ask.name: random_answer(ask, rng) for ask in option.asks if ask.name != "hero_card"}
        try:
            event = sitting.do(people[seat], option.rule.name, option.actor, **answers)
        except Refusal:
            assert sitting.table.stored_state == table.stored_state
            continue
        made += 1
        held = {card for _seat, cards in hands(sitting.table) for card in cards} if game in CARD_GAMES else set()
        named = re.findall(r"[♠♥♦♣](?:10|\w)|JOKER", json.dumps(event.data, ensure_ascii=False))
        assert not held & set(map(Card, named))
    assert made > 5
    assert all(sitting.page(person).status == 200 for person in people)
    assert world.mismatches() == []


def test_the_shuffle_is_secret_while_the_table_is_open_and_checked_once_it_is_closed(world, master, player):
    sitting = Sitting(world, "hero")
    hand, rolls = sitting.table.state.who(ANN).hand, f"/threads/{sitting.table.thread_id}/rolls"
    (seed,) = master.client.get(f"{rolls}.json").json()["seeds"]
    assert (seed["seed"], [roll.get("secret") for roll in seed["rolls"]]) == (None, [True])

    sitting.end()

    assert "All of them match" in open_page(player.client, f"{rolls}/").html
    assert master.client.get(f"{rolls}.json").json()["seeds"][0]["rolls"][0]["command"].startswith("shuffle")
    shown = json.dumps(sitting.table.game.view(sitting.table.state, None), ensure_ascii=False)
    assert all(f'"{card}"' in shown for card in hand)
