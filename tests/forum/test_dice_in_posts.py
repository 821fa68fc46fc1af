from django.urls import reverse

from campaign.models import Roll
from campaign.services import dice
from campaign.writing import Caller, locked
from forum.services.posts import comment
from rules.roll_log import verify


def page(person, thread):
    return person.client.get(thread.get_absolute_url()).text


def roll_log(person, thread):
    return person.client.get(reverse("roll_log", args=[thread.pk])).json()


def test_a_command_rolls_once_however_often_the_post_is_sent(world, player, rival):
    thread = player.found().port_thread
    caller = Caller(player.member, nonce="mine")
    for _attempt in range(2):
        comment(caller, thread, "見張りに立つ。[[２Ｄ６＋１≧７ 見張り]]\n> [[1D100]]")

    roll = Roll.objects.get()
    assert (roll.nonce, [sides for sides, _face in roll.dice]) == ("mine", [6, 6])
    assert roll.text.replace(">", "&gt;") in page(rival, thread)
    assert world.mismatches() == []


def test_a_bad_command_is_refused_before_any_die_is_rolled(player, refused):
    thread = player.found().port_thread
    for text, code in (("[[1D6]] [[S2D6x 罠]]", "not_a_command"), ("[[1D6]]" * 21, "too_many_commands")):
        with refused(code):
            comment(player.call, thread, text)
    assert not Roll.objects.exists()


def test_faces_that_spoil_their_sum_stand_instead_of_being_tried_again(world, player):
    comment(player.call, player.found().port_thread, "[[6/(1D1-1)]]")
    assert list(Roll.objects.values_list("dice", "text")) == [([[1, 1]], "")]
    assert world.mismatches() == []


def test_a_secret_roll_stays_secret_even_when_the_seed_is_revealed(world, player, rival, master):
    thread = player.found().port_thread
    comment(player.call, thread, "[[S1D100 罠の感知]] と [[1D6]]")
    with locked(world.campaign_id) as turn:
        dice.reveal_seed(turn, thread.cup)

    assert "罠の感知" in page(master, thread)
    assert "罠の感知" not in page(rival, thread)
    assert set(roll_log(rival, thread)["seeds"][0]["rolls"][0]) == {"number", "secret", "salt_commitment"}
    verdicts = [verify(roll_log(reader, thread)) for reader in (rival, master)]
    assert [(each.verified, each.sealed, each.faults) for each in verdicts] == [(1, 1, []), (2, 0, [])]
