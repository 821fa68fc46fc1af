"""A player's phone and a Master's bot. The demo sends nothing, and their logs say so."""

from fleetvoyage.demo.cast import Seat
from notify.services.webhooks import Setup, add_webhook, ping
from notify.webhooks.models import Format


def run_up_the_signals(master: Seat, player1: Seat) -> None:
    channel = Setup("https://discord.example/api/webhooks/1/demo", Format.DISCORD, "見張り台", kinds=["voyage.*"])
    ping(player1.call, add_webhook(player1.call, channel))
    ping(master.call, add_webhook(master.call, Setup("https://bot.example/voyage", name="記録係", turns=False)))
