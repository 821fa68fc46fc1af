from campaign.models import Member, Roll
from forum import moderation
from forum.posts import post_comment
from notify import notices


def texts(requests):
    return [request.json["data"]["text"] for request in requests]


def types(requests):
    return [request.json["type"] for request in requests]


def test_a_secret_goes_only_where_its_reader_asked_for_secrets(master, player, rival, hook, later, receiver):
    thread = player.found().port_thread
    for name, person, with_secrets in [("shared", player, False), ("own", player, True), ("rival", rival, True)]:
        hook(person, url=f"{receiver.url}/{name}", with_secrets=with_secrets, turns=False)
    post_comment(master.call, thread, "表[secret=player]隠し入江[/secret]")

    arrived = {request.path.rpartition("/")[2]: "隠し入江" in request.body.decode() for request in later()}

    assert arrived == {"shared": False, "own": True, "rival": False}


def test_a_secret_event_is_judged_again_when_it_is_sent(master, master2, player, hook, later):
    thread = player.found().port_thread
    shared, own = hook(master2, turns=False), hook(master2, turns=False, with_secrets=True)
    post_comment(master.call, thread, "内緒", for_masters=True)
    notices.catch_up()
    assert (shared.deliveries.count(), own.deliveries.count()) == (0, 1)

    Member.objects.filter(pk=master2.member.pk).update(is_master=False)

    assert (later(), own.deliveries.get().state) == ([], "skipped")
    assert "post.commented" not in master2.client.get(own.get_absolute_url()).text


def test_a_post_that_was_deleted_meanwhile_is_not_sent(player, hook, later):
    thread = player.found().port_thread
    hook(player, kinds=["post.commented"], turns=False)
    regretted, _kept = post_comment(player.call, thread, "誤爆"), post_comment(player.call, thread, "本文")
    notices.catch_up()
    moderation.delete_post(player.call, regretted.post)
    assert texts(later()) == ["本文"]


def test_someone_who_has_left_is_sent_nothing_more(player, rival, hook, later, clock):
    thread = player.found().port_thread
    hook(rival)
    post_comment(player.call, thread, "一")
    notices.catch_up()
    Member.objects.filter(pk=rival.member.pk).update(left_at=clock.moment)
    post_comment(player.call, thread, "二")
    assert later() == []


def test_kinds_filter_by_name_or_family_and_nothing_earlier_is_sent(player, rival, hook, later):
    thread = player.found().port_thread
    post_comment(player.call, thread, "前")
    hook(rival, kinds=["post.*", "voyage.opened"])
    player.sail()
    post_comment(player.call, thread, "後")
    assert types(later()) == ["voyage.opened", "post.commented"]


def test_my_turn_alone_tells_of_each_owed_move_and_its_reminder_once(player, hook, later):
    player.sail()
    hook(player, kinds=[])
    assert later() == []
    player.is_offered(10)

    (request,) = later()

    assert (request.json["type"], request.json["data"]["subject_id"]) == ("turn.owed", player.voyage.pk)
    assert [types(later(days=1)), types(later(days=2, hours=1)), types(later(hours=1))] == [[], ["turn.reminder"], []]


def test_a_move_that_was_made_meanwhile_is_not_called_again(master, player, hook, later, receiver):
    player.found()
    webhook, receiver.answers = hook(master, kinds=[]), [(500, {}, b"")]
    player.sail()
    assert types(later()) == ["turn.owed"]
    player.is_offered(10)
    assert (later(minutes=1), webhook.deliveries.get().state) == ([], "skipped")


def test_a_roll_comes_with_its_result_and_a_secret_one_only_with_secrets(player, hook, later, receiver):
    thread = player.found().port_thread
    for name, with_secrets in [("shared", False), ("own", True)]:
        hook(player, url=f"{receiver.url}/{name}", with_secrets=with_secrets, turns=False)
    post_comment(player.call, thread, "[[2D6>=2]] [[S1D77]]")
    results = list(Roll.objects.filter(seed__seed_chain=thread.seed_chain).values_list("text", flat=True))

    arrived = {request.path.rpartition("/")[2]: request.json["data"] for request in later()}

    assert [[roll["text"] for roll in arrived[name]["rolls"]] for name in ("shared", "own")] == [results[:1], results]
    assert arrived["shared"]["rolls"][0]["success"] is True
    assert arrived["shared"]["text"].endswith(results[0])
