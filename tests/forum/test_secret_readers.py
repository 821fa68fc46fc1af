"""A secret's readers are people, not names, and a secret that loses them is still a secret."""

import re

import pytest
from django.urls import reverse

from accounts.deletion import delete_account
from administration.members import remove_member
from campaign.models import User
from forum.composing import compose, people_of
from forum.editing import change_post
from forum.markup import render
from forum.posts import post_comment
from tests.forum.writers import again, board_thread, call_them, readers_of, reads


def ticked(page):
    return re.findall(r'name="to"\s+value="(\w+)"[^>]* checked', page)


def send(person, thread, **fields):
    return person.client.post(reverse("comment", args=[thread.pk]), fields, headers={"Accept-Language": "en"})


def test_a_secret_reply_to_someone_who_has_left_is_not_public(player, rival, master):
    thread = board_thread(player)
    post = post_comment(rival.call, thread, "組まないか", readers=[player.member]).post
    remove_member(master.call, rival.member)

    page = reads(player, "comment", thread, quote=post.number)
    send(player, thread, text="乗った", to=ticked(page))
    assert readers_of("乗った", thread, player, master) == ["player"]
    assert re.search(r"notice warning[^<]*rival", page)


def test_a_reply_to_a_note_to_oneself_is_not_public(player, rival):
    thread = board_thread(player)
    post = post_comment(player.call, thread, "[secret=player]覚え書き[/secret]").post
    send(player, thread, text="書き足し", to=ticked(reads(player, "comment", thread, quote=post.number)))
    assert readers_of("書き足し", thread, player, rival) == ["player"]


@pytest.mark.parametrize("also", [[], ["masters"]])
def test_a_form_whose_reader_has_left_is_refused_and_comes_back_secret(world, player, rival, master, also):
    thread, other = board_thread(player), world.join("other")
    remove_member(master.call, rival.member)
    fields = {"text": "合図は三度", "to": [rival.member.pk, *also]}

    assert "Everyone sees this post" not in send(player, thread, preview="1", **fields).text
    refusal = send(player, thread, **fields)
    assert (refusal.status_code, thread.posts.count()) == (422, 1)
    assert "rival is no longer a member" in refusal.text
    send(player, thread, text="合図は三度", to=ticked(refusal.text))
    assert readers_of("合図は三度", thread, player, master, other) == ["player", *["master"] * len(also)]


def test_a_reader_who_leaves_while_the_post_is_on_its_way_stops_it(player, rival, master, refused):
    thread, reader = board_thread(player), rival.viewer
    remove_member(master.call, rival.member)
    with refused("reader_left"):
        post_comment(player.call, thread, "密約", readers=[reader])


def test_a_name_does_not_pass_to_a_lookalike_when_its_owner_leaves(world, player, rival, master, master2, refused):
    call_them(rival, "かもめ")
    call_them(master2, "カモメ")
    remove_member(master.call, rival.member)
    with refused("reader_left"):
        compose(world.campaign_id, None, "[secret=かもめ]密約[/secret]")


@pytest.mark.parametrize("change", ["renames", "is replaced", "is removed", "deletes the account"])
def test_a_post_can_be_edited_whatever_became_of_its_reader(world, player, rival, master, master2, change):
    call_them(rival, "かもめ")
    thread = board_thread(player)
    post = post_comment(player.call, thread, "表の話[secret=かもめ]裏の話[/secret]").post
    if change == "deletes the account":
        delete_account(rival.user)
    elif change == "is removed":
        remove_member(master.call, rival.member)
    else:
        call_them(rival, "うみねこ")
    if change == "is replaced":
        call_them(master2, "かもめ")

    change_post(player.call, post, "別の話[secret=かもめ]裏の話[/secret]")
    change_post(player.call, post, "別の話[secret=かもめ]書き直した密約[/secret]")
    still = [rival] * (change in ("renames", "is replaced"))
    assert again(post).body == "別の話"
    assert readers_of("書き直した密約", thread, master, master2, *still) == ["rival"] * len(still)


def test_a_reader_can_be_added_beside_one_who_has_changed_names(player, rival, master):
    call_them(rival, "かもめ")
    thread = board_thread(player)
    post = post_comment(player.call, thread, "表[secret=かもめ]密約[/secret]").post
    call_them(rival, "うみねこ")
    change_post(player.call, post, "表[secret=かもめ, master]密約[/secret]")
    assert readers_of("密約", thread, rival, master) == ["rival", "master"]


def test_a_new_part_for_a_name_that_has_changed_hands_is_asked_about(player, rival, master2, refused):
    call_them(rival, "かもめ")
    post = post_comment(player.call, board_thread(player), "表[secret=かもめ, master]一の話[/secret]").post
    call_them(rival, "うみねこ")
    call_them(master2, "かもめ")
    for text in ("表[secret=かもめ]一の話[/secret]", f"{post.typed}[secret=かもめ, master]別件[/secret]"):
        with refused("ambiguous_reader"):
            change_post(player.call, post, text)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *[(name, name) for name in ("ｶﾞﾚｵﾝ", "⚓️船長", "🏴‍☠️", "Jack Sparrow", "山田　太郎", "①号", "㈱海運", "Straße")],
        *[(name, name) for name in ("【提督】太郎", "[副]代理", "(^_^)", ">_<", "*星*", "a=b:c/d", "海、空", "@home")],
        ("ｶﾞﾚｵﾝ", "がれおん"),
        ("髙﨑", "高崎"),
        ("葛城", "葛\U000e0100城"),
        ("ゆ〜き", "ユ～キ"),
        ("⚓️船長", "⚓船長"),
        ("山田　太郎", "山田太郎"),
    ],
)
def test_any_name_can_be_mentioned_and_can_read_a_secret(world, rival, name, typed):
    call_them(rival, name)
    words = compose(world.campaign_id, None, f"@{typed}さん[secret={typed}, GM]裏[/secret]")
    assert (words.open.mentioned, words.secrets[0].readers.member_ids) == ({rival.member.pk}, {rival.member.pk})
    assert words.open.html.endswith("</b>さん</p>")


def test_of_two_names_that_are_alike_the_exact_one_is_meant_or_neither(world, player, rival, refused):
    call_them(player, "ガレオン")
    call_them(rival, "ｶﾞﾚｵﾝ")
    people = people_of(world.campaign_id)
    for typed, meant in (("ガレオン", {player.member.pk}), ("ｶﾞﾚｵﾝ", {rival.member.pk}), ("がれおん", set())):
        assert render(f"@{typed}", people=people).mentioned == meant
    (part,) = compose(world.campaign_id, None, "[secret=ｶﾞﾚｵﾝ]裏[/secret]").secrets
    assert part.readers.member_ids == {rival.member.pk}
    with refused("ambiguous_reader"):
        compose(world.campaign_id, None, "[secret=がれおん]裏[/secret]")


def test_a_mention_takes_no_more_than_the_name(world, player, rival):
    call_them(player, "ｶ")
    User.objects.filter(pk=rival.user.pk).update(display_name="海太")
    people = people_of(world.campaign_id)
    assert [render(text, people=people).mentioned for text in ("@ｶﾞ", "@海 太陽", "@rivalry")] == [set()] * 3
