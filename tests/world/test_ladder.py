from rules.voyage.house import HouseRules
from scripts.ladder import voyages_until_at_home


def test_a_new_fleet_is_at_home_in_danger_2_and_danger_5_takes_some_twenty_voyages():
    voyages = voyages_until_at_home(HouseRules(), careers=20)
    assert voyages[1] == voyages[2] == 0 < voyages[3] < voyages[4]
    assert 17 <= voyages[5] <= 23
