import random

from django.urls import reverse

from campaign.members import view_as
from campaign.models import Roll
from forum.editing import change_post, changes, history_of
from forum.posts import post_comment
from forum.rights import may_edit
from tests.forum.writers import again, board_thread, reads


def test_each_reader_has_the_history_of_what_they_may_read(player, rival, master):
    thread = board_thread(player)
    post = post_comment(player.call, thread, "北へ行く。[secret]実は南[/secret]").post
    change_post(player.call, post, "北へ行く。[secret]実は西[/secret]")
    link = reverse("post_history", args=[post.pk])
    assert [link in reads(person, "thread", thread) for person in (master, rival)] == [True, False]

    change_post(player.call, post, "東へ行く。[secret]実は西[/secret]")
    assert [version.text for version in history_of(rival.viewer, post)] == ["北へ行く。", "東へ行く。"]
    assert "<del>南</del><ins>西</ins>" in reads(master, "post_history", post)
    assert not may_edit(view_as(master.viewer, player.viewer), post, thread)
    assert "実は" not in reads(rival, "edit_post", post)


def test_anyone_edits_a_reference_page_and_a_stale_edit_keeps_its_text(player, rival, master, refused):
    thread = board_thread(player, "reference")
    page, remark = thread.posts.get(), post_comment(player.call, thread, "感想").post
    change_post(rival.call, page, "新しい版", seen=1)

    stale = player.client.post(reverse("edit_post", args=[page.pk]), {"text": "古い版の続き", "seen": 1})
    assert (stale.status_code, again(page).body) == (422, "新しい版")
    assert "古い版の続き</textarea>" in stale.text
    assert 'name="seen" value="2"' in stale.text
    with refused("not_editable"):
        change_post(master.call, remark, "改竄")
    with refused("secret_in_page"):
        change_post(player.call, page, "表[secret]裏[/secret]")


def test_an_edit_neither_rolls_nor_hides_a_roll(player, rival, refused):
    thread = board_thread(player)
    post = post_comment(player.call, thread, "[[1D100 見張り]]").post
    for text in ("[[1D100 別の判定]]", "[[1D100 見張り]][[1D100 見張り]]"):
        with refused("edit_would_roll"):
            change_post(player.call, post, text)
    change_post(player.call, post, "振らなかった")
    assert Roll.objects.count() == 1
    assert "1D100 見張り" in reads(rival, "thread", thread)


def test_an_edit_changes_an_entrys_prose_and_never_its_declarations(player, refused):
    player.sail()
    post = player.write("夜だ。【灯台を調べる】`【撤退】`").post
    for text in ("【港を調べる】", "夜だ。【灯台を調べる】【撤退】", "夜だ。[secret]【灯台を調べる】[/secret]"):
        with refused("edit_changes_declarations"):
            change_post(player.call, post, text)
    change_post(player.call, post, "朝だ。\n【灯台を調べる】")
    assert (again(post).body[:2], post.actions.get().text) == ("朝だ", "灯台を調べる")


def test_differences_add_up_to_both_texts():
    dice = random.Random(5)
    for length in [*range(40), 20_000]:
        old, new = ("".join(dice.choices("島海 a。\n", k=length)) for _text in range(2))
        found = changes(old, new)
        assert "".join(text for kind, text in found if kind != "added") == old
        assert "".join(text for kind, text in found if kind != "removed") == new
