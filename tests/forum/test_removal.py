from campaign.images import clean_image
from campaign.models import Picture
from forum.editing import change_post
from forum.models import Attachment, Secret
from forum.moderation import delete_post, hide_post, restore_post
from forum.posts import post_comment
from forum.publishing import Upload
from tests.forum.writers import again, board_thread, png, reads


def test_hiding_keeps_the_record_and_the_rolls_and_can_be_undone(player, rival, master, refused, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    thread, text = board_thread(player), "暴言の本文[secret=rival]陰口の本文[/secret][[1D6 運試し]]"
    post = post_comment(player.call, thread, text, pictures=[Upload(clean_image(png()), "落書き")]).post
    picture = Picture.objects.get().get_absolute_url()

    def seen_by(person):
        pages = "".join(reads(person, route, post) for route in ("post", "post_history", "manage_post", "edit_post"))
        shown = [words for words in ("暴言の本文", "陰口の本文", "運試し", "言い過ぎ") if words in pages]
        return shown, person.client.get(picture).status_code

    with refused("not_hideable"):
        hide_post(rival.call, post, "嫌い")
    hide_post(master.call, post, "言い過ぎ")
    hidden = again(post)
    assert (hidden.body + hidden.html + hidden.folded + hidden.typed, Secret.objects.count()) == ("", 0)
    assert seen_by(rival) == (["運試し"], 404)
    assert seen_by(master) == (["暴言の本文", "運試し", "言い過ぎ"], 200)
    with refused("not_restorable"):
        restore_post(player.call, post)
    with refused("not_editable"):
        change_post(player.call, post, "もう一度")

    restore_post(master.call, post)
    assert seen_by(rival) == (["暴言の本文", "陰口の本文", "運試し"], 200)
    change_post(player.call, post, text, detach=[Attachment.objects.get()])
    assert rival.client.get(picture).status_code == 404


def test_only_its_writer_brings_back_a_deleted_entry_whose_action_still_waits(player, master, refused):
    player.sail()
    post = player.write("夜だ。【灯台を調べる】").post
    with refused("not_deletable"):
        delete_post(master.call, post)
    delete_post(player.call, post)
    assert "灯台を調べる" in [action.text for action in player.actions]

    hide_post(master.call, post, "念のため")
    restore_post(master.call, post)
    assert again(post).removal == "deleted"
    restore_post(player.call, post)
    assert again(post).body == "夜だ。【灯台を調べる】"
