"""Which posts share a card, and whose face each has."""

from django.urls import reverse

from campaign.images import clean_image
from fleet.fleets import set_portrait
from forum.layout import cards_of
from forum.posts import post_comment
from forum.reading import page_after, page_before
from logbook import offers
from rules.voyage.offers import Outcome, Tier
from rules.world.atlas import EntryKind
from tests.images import plain
from tests.world.telling import foe, prepare, tell
from world.preparing import set_atlas_picture

PAYS = Tier(10, "奥へ", Outcome("見つけた。", assets=5), Outcome("落ちた。", damage="1"))


def cards(person, voyage, after=4):
    posts = page_after(person.viewer, voyage.thread, after).posts
    return [[each.post.event.kind.split(".")[1] for each in card.posts] for card in cards_of(person.viewer, posts)]


def test_a_check_is_one_card_with_the_words_that_picked_and_what_came_of_it(world, player):
    voyage = player.sail()
    player.is_offered(PAYS, text="洞窟がある。")
    player.write("行くぞ。【達成値10を選択】")
    world.roll(5)
    player.write("【先へ進む】")

    assert cards(player, voyage) == [["offered", "entry", "picked", "checked", "looted"], ["entry"]]


def test_talk_keeps_its_place_between_an_offer_and_its_pick(player, rival):
    voyage = player.sail()
    player.is_offered(PAYS, text="洞窟がある。")
    post_comment(rival.call, voyage.thread, "気をつけて")
    player.pick(10, 5)

    assert cards(player, voyage) == [["offered"], ["commented"], ["picked", "checked", "looted"]]
    assert player.client.get(voyage.get_absolute_url()).text.count('class="offer-head"') == 1


def test_offers_without_words_join_their_answers_in_the_order_of_those(player):
    voyage = player.sail()
    first = player.is_offered(7)
    player.is_offered(6)
    player.pick(6)
    offers.decline_offer(player.call, player.voyage, first)

    assert cards(player, voyage) == [["offered", "picked", "checked"], ["offered", "declined"]]


def test_each_shot_of_a_volley_is_one_card(world, player, master):
    foe(master, units="砲艇×2", values=0)
    voyage = player.sail("１【あけぼの】\n")
    tell(player, "帆が見える。\n＋敵出現 黒帆団")
    player.write("【様子を見る】")
    tell(player, "撃ってきた。")

    assert cards(player, voyage)[-2:] == [["offered", "checked"]] * 2


def test_a_result_on_a_later_page_names_the_card_of_its_offer(player):
    voyage = player.sail()
    offer = player.is_offered(PAYS)
    player.pick(10, 5)
    last = page_before(player.viewer, voyage.thread).posts[-1:]

    assert [card.root_id for card in cards_of(player.viewer, last)] == [offer.event_id]


def test_a_find_and_a_prize_are_events_and_coins_are_a_quiet_line(player, master):
    foe(master)
    voyage = player.sail()
    tell(player, "浜だ。\n＋資産 5")
    assert 'class="event' not in player.client.get(voyage.get_absolute_url()).text

    tell(player, "獲物だ。\n＋入手 黒真珠\n＋敵出現 黒帆団\n＋拿捕 A")

    page = player.client.get(voyage.get_absolute_url()).text
    assert (page.count('class="event find"'), page.count('class="event captured"')) == (1, 1)


def test_a_voice_has_its_portrait_or_the_picture_of_a_person_whom_the_reader_knows(player, master):
    voyage = player.sail()
    picture = clean_image(plain())
    set_portrait(player.call, player.fleet, picture)
    keeper = prepare(master, EntryKind.PERSON, "灯台守")
    set_atlas_picture(master.call, keeper, picture)
    post_comment(master.call, voyage.thread, "誰だ。", voice="灯台守")
    post_comment(master.call, voyage.thread, "偽者だ。", voice=player.fleet.leader.name)

    def faces(person):
        placed = cards_of(person.viewer, page_before(person.viewer, voyage.thread).posts)
        return [each.picture for card in placed for each in card.posts if each.post.voice]

    portrait = player.fleet.leader.portrait.picture.get_absolute_url()
    assert faces(master) == [portrait, reverse("atlas_picture", args=[keeper.pk]), ""]
    assert faces(player) == [portrait, "", ""]


def test_an_answered_offer_shows_its_targets_where_it_stands_alone(player):
    player.sail()
    offer = player.is_offered(PAYS)
    player.pick(10, 5)

    assert "奥へ" in player.client.get(reverse("ruling", args=[offer.event_id])).text


def test_the_unread_divider_stays_above_talk_that_an_offer_has_moved_past(player, rival, master):
    voyage = player.sail()
    rival.client.get(voyage.get_absolute_url())
    player.is_offered(7)
    post_comment(master.call, voyage.thread, "気をつけて")
    player.pick(7)

    page = rival.client.get(voyage.get_absolute_url()).text
    assert page.count('id="unread"') == 1
    assert page.index('id="unread"') < page.index("気をつけて") < page.index('class="offer-head"')


def test_a_check_names_the_number_that_the_die_is_added_to(player):
    voyage = player.sail()
    player.is_offered(PAYS)
    player.pick(10, 5)

    assert '<span class="equation"><small>提出値</small> 7 + ' in player.client.get(voyage.get_absolute_url()).text
