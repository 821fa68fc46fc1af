import pytest

from campaign.models import Roll, User
from forum.composing import compose
from forum.editing import change_post
from forum.moderation import reveal_secret
from forum.posts import post_comment
from forum.rights import revealable
from tests.forum.writers import board_thread, reads


@pytest.mark.parametrize(
    "text", ["[[S1D100 罠]", "[S1D100 罠]", "［［Ｓ１Ｄ６\n］］", "> [[S1D6 罠]]", "|a|\n|-|\n|[[S1D6 罠\\|]]|"]
)
def test_a_secret_roll_that_would_be_published_is_an_error(text, refused):
    with refused("bad_secret_roll"):
        compose(0, None, text)


def test_a_repeat_is_secret_wherever_its_s_stands():
    assert compose(0, None, "[[x3 S1D6 罠]] [[Sx3 1D6]] `[[S1D4]]`").open.text == "[[S]] [[S]] `[[S1D4]]`"


def test_a_name_that_could_mean_two_readers_is_an_error(world, rival, master2, refused):
    for taken, typed in (("rival", "rival"), ("GM", "gm"), ("player,rival", "player,rival")):
        User.objects.filter(pk=master2.user.pk).update(display_name=taken)
        with refused("ambiguous_reader"):
            compose(world.campaign_id, None, f"[secret={typed}]裏[/secret]")
        (part,) = compose(world.campaign_id, None, "[secret=@rival]裏[/secret]").secrets
        assert part.readers.member_ids == {rival.member.pk}


def test_a_part_keeps_its_own_readers_inside_a_wider_secret_post(player, rival, master):
    thread = board_thread(player)
    post_comment(player.call, thread, "[secret=rival]密約の話[/secret]", readers=[rival.member, master.member])
    assert ["密約の話" in reads(person, "thread", thread) for person in (rival, master)] == [True, False]


def test_revealing_shows_one_secret_and_says_so(player, rival, master, refused):
    thread = board_thread(player)
    post = post_comment(
        player.call, thread, "表[secret]一の話[/secret][secret=@master2]二の話[/secret][[S1D6 罠の目]]"
    ).post
    part, other_part, roll = revealable(player.viewer, post)
    for person, audience in ((rival, part), (master, other_part)):
        with refused("not_revealable"):
            reveal_secret(person.call, post, audience)

    def seen():
        page = reads(rival, "thread", thread)
        return [words in page for words in ("一の話", "二の話", "罠の目")]

    assert "一の話" in reads(master, "manage_post", post)
    master.client.post(f"/posts/{post.pk}/manage/", {"do": "reveal", "audience": part.pk})
    assert seen() == [True, False, False]
    assert reveal_secret(player.call, post, roll).post.number == 4
    assert (seen(), Roll.objects.count()) == ([True, False, True], 1)


def test_a_secret_edited_into_a_revealed_post_is_secret(player, rival):
    thread = board_thread(player)
    post = post_comment(player.call, thread, "[secret]古い話[/secret]").post
    reveal_secret(player.call, post, post.audience)
    assert "古い話" in reads(rival, "thread", thread)
    change_post(player.call, post, "[secret]古い話[/secret][secret]新しい話[/secret]")
    assert "新しい話" not in reads(rival, "thread", thread) + reads(rival, "post_history", post)
