from accounts.sign_in import set_preferences
from campaign.models import User


def test_saving_preferences_undoes_nothing_that_changed_since_the_account_was_read(player):
    read_earlier = User.objects.get(pk=player.user.pk)
    User.objects.filter(pk=player.user.pk).update(password="changed", is_superuser=True)

    set_preferences(read_earlier, display_name="提督", language="en", time_zone="UTC")

    stored = User.objects.values_list("display_name", "language", "time_zone", "password", "is_superuser")
    assert stored.get(pk=player.user.pk) == ("提督", "en", "UTC", "changed", True)
