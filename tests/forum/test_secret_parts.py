from forum.models import HeldReader
from forum.posts import post_comment
from forum.reading import posts
from rules.voyage.offers import Outcome, Tier
from tests.forum.test_dice_in_posts import page
from tests.forum.writers import call_them


def readers_of(words, thread, *people):
    return [person.user.username for person in people if words in page(person, thread)]


def test_each_part_reaches_its_own_readers(player, rival, master, master2):
    thread = master2.found().port_thread
    post_comment(player.call, thread, "表の話[secret]裁定の話[/secret]続き[secret=rival]密約の話[/secret]")

    everyone = player, rival, master, master2
    assert readers_of("表の話", thread, *everyone) == ["player", "rival", "master", "master2"]
    assert readers_of("裁定の話", thread, *everyone) == ["player", "master"]
    assert readers_of("密約の話", thread, *everyone) == ["player", "rival"]


def test_a_post_that_is_all_secret_does_not_exist_for_others(player, rival):
    post = post_comment(player.call, player.found().port_thread, "[secret]裁定の話[/secret]\n").post
    assert post in posts(player.viewer)
    assert post not in posts(rival.viewer)


def test_a_secret_for_no_one_known_is_refused(player, refused):
    with refused("unknown_reader"):
        post_comment(player.call, player.found().port_thread, "[secret=rivel]密約[/secret]")


def test_a_bracket_in_a_secret_declares_nothing(player):
    player.sail(entry="【島を探索する】[secret]【撤退】[/secret]")
    assert [action.text for action in player.voyage.actions.all()] == ["島を探索する"]


def test_an_outcome_reaches_the_reader_whom_its_writer_named_though_the_name_has_changed_hands(player, rival, master):
    call_them(player, "かもめ")
    thread = player.sail().thread
    player.is_offered(Tier(1, success=Outcome("波が引く。[secret=かもめ]隠し扉[/secret][secret=GM]伏線[/secret]")))
    call_them(player, "GM")
    call_them(rival, "かもめ")
    player.pick(1)

    shown = [readers_of(words, thread, player, rival) for words in ("波が引く", "隠し扉", "伏線")]
    assert shown == [["player", "rival"], ["player"], []]


def test_an_older_outcome_whose_reader_cannot_be_found_goes_to_the_masters_alone(player, master):
    call_them(player, "かもめ")
    thread = player.sail().thread
    player.is_offered(Tier(1, success=Outcome("[secret=かもめ]隠し扉[/secret]")))
    HeldReader.objects.all().delete()
    call_them(player, "うみねこ")
    player.pick(1)
    assert readers_of("隠し扉", thread, player, master) == ["master"]
