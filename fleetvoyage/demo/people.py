"""The demo is open, so that signing out shows what a spectator sees."""

from campaign.services.campaigns import admit_spectators
from fleetvoyage.demo.cast import Seat


def open_the_gallery(owner: Seat) -> None:
    admit_spectators(owner.call, admitted=True)
