"""What is revealed is what the page showed, and it stays revealed."""

import pytest
from django.urls import reverse

from campaign.models import Audience
from forum.editing import change_post
from forum.models import RevisionSecret
from forum.moderation import delete_post, reveal_secret
from forum.posts import post_comment
from forum.rights import revealable
from tests.forum.writers import again, board_thread, readers_of, reads


@pytest.fixture
def thread(player):
    return board_thread(player)


def reveal_first(person, post):
    return reveal_secret(person.call, post, revealable(person.viewer, again(post)).first())


def english(person, route, row):
    return person.client.get(reverse(route, args=[row.pk]), headers={"Accept-Language": "en"}, follow=True).text


@pytest.mark.parametrize("opening", ["", "表の話"])
def test_a_revealed_part_stays_revealed_when_it_is_corrected(player, rival, thread, opening):
    post = post_comment(player.call, thread, f"{opening}[secret]宝は北の洞屈にある[/secret]").post
    reveal_first(player, post)
    text = f"{opening}[secret]宝は北の洞窟にある[/secret]"

    fields = {"text": text, "preview": "1"}
    preview = player.client.post(reverse("edit_post", args=[post.pk]), fields).context["form"].preview
    assert (preview.readers, preview.passages[-1][1]) == ([], [])
    change_post(player.call, post, text)
    assert readers_of("北の洞窟", thread, rival) == ["rival"]
    assert "<del>屈</del><ins>窟</ins>" in reads(rival, "post_history", post)


@pytest.mark.parametrize(
    "text",
    [
        "表[secret]宝は北の島だ[/secret][secret]宝は南の島だ[/secret]",
        "表[secret]宝は南の島だ[/secret][secret]宝は北の島だ[/secret]",
        "表[secret]宝は南の島だ[/secret]",
        "表[secret]南の島へ行け、と書いてある[/secret][secret]宝は北の島だ[/secret][secret]宝は南[/secret]",
    ],
)
def test_no_edit_lets_a_secret_part_take_the_place_of_a_revealed_one(player, rival, thread, text):
    post = post_comment(player.call, thread, "表[secret]宝は北の島だ[/secret][secret]宝は南[/secret]").post
    reveal_first(player, post)
    change_post(player.call, post, text)
    assert "南" not in reads(rival, "thread", thread) + reads(rival, "post_history", post)


def test_a_new_secret_beside_a_corrected_part_is_secret(player, rival, thread):
    post = post_comment(player.call, thread, "表[secret]宝は北の洞屈にある[/secret]").post
    reveal_first(player, post)
    change_post(player.call, post, "表[secret]合言葉は海猫[/secret][secret]宝は北の洞窟にある[/secret]")
    assert [readers_of(words, thread, rival) for words in ("洞窟", "海猫")] == [["rival"], []]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("[secret]合言葉は海猫[/secret]", "revealed_part_replaced"),
        ("[secret]宝は北の洞窟だ[/secret][secret]宝は南の洞屈だ[/secret]", "revealed_part_replaced"),
        ("[secret=master]宝は北の洞屈だ[/secret]", "edit_all_secret"),
    ],
)
def test_an_edit_that_might_hide_a_revealed_part_or_publish_a_secret_is_refused(player, thread, refused, text, code):
    post = post_comment(player.call, thread, "[secret]宝は北の洞屈だ[/secret]").post
    reveal_first(player, post)
    with refused(code):
        change_post(player.call, post, text)


def test_revealing_a_post_that_is_only_secret_parts_reveals_them(world, player, thread):
    post = post_comment(player.call, thread, "[secret]一の話[/secret][secret=rival]二の話[[1D6 二の目]][/secret]").post
    change_post(player.call, post, "[secret]壱の話[/secret][secret=rival]二の話[[1D6 二の目]][/secret]")
    other = world.join("other")
    player.client.post(reverse("manage_post", args=[post.pk]), {"do": "reveal", "audience": post.audience_id})

    page = reads(other, "thread", thread)
    assert ["壱の話" in page, "二の話" in page, "(1D6)" in page] == [True] * 3
    assert "<del>一</del>" in reads(other, "post_history", post)
    assert not revealable(player.viewer, again(post))


def test_a_master_reveals_only_what_they_can_read(world, player, master, master2, thread):
    post = post_comment(player.call, thread, "[secret=master]一の話[/secret][secret=rival]二の話[/secret]").post
    assert "二の話" not in reads(master, "manage_post", post)
    reveal_secret(master.call, post, post.audience)
    assert [readers_of(words, thread, master2) for words in ("一の話", "二の話")] == [["master2"], []]


def test_the_page_says_that_secrets_within_a_revealed_post_stay_secret(player, rival, master2, thread):
    post = post_comment(player.call, thread, "表の話[secret=rival]裏の話[/secret]", readers=[rival.member]).post
    assert "stay secret until you reveal each" in english(player, "manage_post", post)
    reveal_secret(player.call, post, post.audience)
    assert [readers_of(words, thread, master2) for words in ("表の話", "裏の話")] == [["master2"], []]


def test_a_post_that_would_be_empty_is_not_announced(player, rival, master, thread, refused):
    unreadable = post_comment(
        player.call, thread, "[secret=rival]裏[/secret]", readers=[rival.member, master.member]
    ).post
    deleted = post_comment(player.call, thread, "裏", for_masters=True).post
    delete_post(player.call, deleted)
    for post in (unreadable, deleted):
        with refused("not_revealable"):
            reveal_secret(master.call, post, post.audience)


def test_a_part_is_revealed_with_its_earlier_wordings_and_no_others(player, rival, thread):
    post = post_comment(player.call, thread, "表[secret]島は甲[/secret][secret]消した話[/secret]").post
    change_post(player.call, post, "表[secret]島は乙[/secret]")
    change_post(player.call, post, "表[secret=master]島は丙[/secret]")

    offered = reads(player, "manage_post", post)
    assert ["島は甲" in offered, "島は乙" in offered, "消した話" in offered] == [True, True, False]
    reveal_first(player, post)
    history = reads(rival, "post_history", post)
    assert ["<del>甲</del>" in history, "<del>乙</del>" in history, "消した話" in history] == [True, True, False]


def test_wordings_that_were_stored_under_separate_audiences_are_revealed_together(player, rival, thread):
    post = post_comment(player.call, thread, "表[secret]北へ[/secret]").post
    change_post(player.call, post, "表[secret]すっかり書き直した[/secret]")
    apart = Audience.objects.create(campaign_id=post.campaign_id, masters=True)
    apart.readers.add(player.member)
    RevisionSecret.objects.filter(text="北へ").update(audience=apart)

    reveal_first(player, post)
    assert "北へ" in reads(rival, "post_history", post)


def test_a_revealed_roll_is_no_longer_labelled_secret(player, rival, thread):
    post = post_comment(player.call, thread, "[[S1D6 罠の目]]").post
    assert ["Secret roll" in english(player, route, thread) for route in ("thread", "rolls")] == [True, True]
    reveal_first(player, post)
    for route in ("thread", "rolls"):
        page = english(rival, route, thread)
        assert ("(1D6)" in page, "Secret roll" in page) == (True, False)


def test_a_long_revealed_part_can_be_corrected_but_not_swapped_for_another(player, rival, thread, refused):
    told = " ".join(f"On day {day} the lookout saw another sail to the nrth." for day in ("one", "two", "three"))
    other = "The treasure that the old admiral took is not on the island at all, as the keeper of the light well knows."
    post = post_comment(player.call, thread, f"[secret]{told}[/secret]").post
    reveal_first(player, post)
    with refused("revealed_part_replaced"):
        change_post(player.call, post, f"[secret]{other}[/secret]")
    change_post(player.call, post, f"[secret]{told.replace('nrth', 'north')}[/secret]")
    assert readers_of("to the north", thread, rival) == ["rival"]


def test_a_new_secret_does_not_inherit_from_a_revealed_part_that_has_lost_its_markers(player, rival, thread):
    post = post_comment(player.call, thread, "表[secret]アンの役職は村人です[/secret][secret]未定[/secret]").post
    reveal_first(player, post)
    change_post(player.call, post, "表 アンの役職は村人です[secret]ボブの役職は人狼です[/secret]")
    assert [readers_of(words, thread, rival) for words in ("村人", "人狼")] == [["rival"], []]


def test_a_correction_that_may_be_the_rewriting_of_a_hidden_part_is_refused(player, thread, refused):
    post = post_comment(player.call, thread, "表[secret]アンの役職は村人です[/secret][secret]未定[/secret]").post
    reveal_first(player, post)
    with refused("revealed_part_replaced"):
        change_post(player.call, post, "表[secret]ボブの役職は人狼です[/secret]")


def test_a_revealed_word_can_be_corrected(player, rival, thread):
    post = post_comment(player.call, thread, "表[secret]宝函[/secret]").post
    reveal_first(player, post)
    change_post(player.call, post, "表[secret]宝箱[/secret]")
    assert readers_of("宝箱", thread, rival) == ["rival"]
