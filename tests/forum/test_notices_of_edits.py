from forum.editing import change_post
from forum.posts import post_comment
from notify import inbox
from notify.notices import catch_up
from tests.forum.writers import again, board_thread


def told(person):
    catch_up()
    notices = list(inbox.notices([person.viewer]).filter(event__kind="post.edited"))
    stories = inbox.stories([person.viewer], notices, inbox.excerpts([person.viewer], notices))
    return [(line.reason.value, line.text) for story in stories for line in story.lines]


def test_only_the_edit_that_first_mentions_someone_tells_them(master, player, rival):
    post = post_comment(master.call, board_thread(master), "@player 集合").post
    for text in ("@player @rival 集合", "@player 集合です", "@player @rival 集合です"):
        change_post(master.call, again(post), text)

    assert (told(rival), told(player)) == ([("mention", "@player @rival 集合です")], [])


def test_a_secret_part_added_by_an_edit_tells_its_reader_and_no_one_whom_it_mentions(master, master2, player, rival):
    post = post_comment(master.call, board_thread(master), "表").post
    change_post(master.call, post, "表[secret=player]@rival に注意[/secret][secret]@master2 相談[/secret]")

    assert told(player) == [("secret", "表 @rival に注意")]
    assert (told(master2), told(rival)) == ([("mention", "表 @master2 相談")], [])
