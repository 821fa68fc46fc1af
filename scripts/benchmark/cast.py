"""What seeding tells the benchmark: who can sign in, and where they play."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Size:
    posts: int
    voyages: int
    longest_voyage: int
    atlas_entries: int


SIZES = {"small": Size(10_000, 200, 1_000, 50), "large": Size(100_000, 2_000, 10_000, 500)}
FLEETS = 5
# With the large one, these are the campaigns of the load run.
CROWD_CAMPAIGNS = 24


@dataclass(frozen=True)
class Player:
    session: str
    fleet_id: int
    fleet_name: str
    voyage_id: int


@dataclass(frozen=True)
class Cast:
    """One campaign. Its first player is on the longest voyage."""

    campaign_id: int
    master_session: str
    master_token: str
    players: tuple[Player, ...]
