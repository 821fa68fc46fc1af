import pytest
from django.db.models import Q

from campaign.compiled import compiled
from campaign.models import Event, Member, User
from campaign.selectors.lens import through_lens
from campaign.selectors.people import spectator_of
from campaign.selectors.visibility import events
from forum.services.posts import comment
from logbook.selectors.play import list_waiting_actions


def test_the_query_is_written_once_and_asked_with_each_value(world, django_assert_num_queries):
    written = []

    @compiled
    def named(name, above):
        written.append(name)
        return User.objects.filter(username=name, pk__gt=above).values_list("username", flat=True)

    with django_assert_num_queries(4):
        assert [named(name, 0) for name in ("player", "rival", "' OR ''='")] == [["player"], ["rival"], []]
        assert named("player", 2**40) == []
    assert len(written) == 1


def test_constants_that_look_like_placeholders_stay_text(world):
    User.objects.create(username="100%s", display_name="it's")

    @compiled
    def odd(above):
        return User.objects.filter(Q(username__endswith="0%s", display_name="it's"), pk__gt=above)

    assert [user.username for user in odd(0)] == ["100%s"]


def test_a_number_too_large_for_the_database_finds_nothing(world):
    assert compiled(lambda pk: User.objects.filter(pk=pk))(10**30) == []


@pytest.mark.parametrize("solo_play", [False, True])
def test_every_kind_of_viewer_gets_what_the_plain_query_gives(world, master, master2, player, rival, solo_play):
    thread = master.sail().thread
    master.is_offered(9)
    comment(player.call, thread, "内緒", readers=[rival.member])
    comment(rival.call, thread, "相談", for_masters=True)
    type(world.campaign).objects.update(settings={"solo_play": solo_play})
    gone = rival.viewer
    gone.left_at = gone.joined_at
    viewers = [each.viewer for each in (master, master2, player, rival)]
    viewers += [gone, spectator_of(world.campaign), through_lens(master2.viewer, player.viewer)]

    shown = compiled(events)

    assert [shown(viewer) for viewer in viewers] == [list(events(viewer)) for viewer in viewers]
    assert len({tuple(shown(viewer)) for viewer in viewers}) >= 5


def test_rows_read_through_a_voyage_know_it(player, django_assert_num_queries):
    voyage = player.sail()
    with django_assert_num_queries(1):
        assert [action.voyage is voyage for action in list_waiting_actions(voyage)] == [True]


@pytest.mark.parametrize(
    "selector", [lambda n: Event.objects.filter(number=n + 1), lambda n: Event.objects.filter(kind=f"kind:{n}")]
)
def test_computing_with_an_argument_is_an_error(db, selector):
    with pytest.raises(TypeError, match="computed with"):
        compiled(selector)(1)


def test_reading_more_of_a_row_than_its_id_is_an_error(player):
    with pytest.raises(Member.DoesNotExist):
        compiled(lambda member: Event.objects.filter(created_at__gt=member.joined_at))(player.viewer)


def test_a_number_that_the_query_leaves_out_is_an_error(db):
    with pytest.raises(TypeError, match="left out"):
        compiled(lambda number: Event.objects.all() if number else Event.objects.filter(number=number))(0)
