from django.utils.translation import gettext as _

from campaign.kinds import JobKind
from campaign.models import Event, Job
from campaign.services import dice
from campaign.writing import Turn
from fleet.models import Account
from fleet.selectors.formations import slots_of
from fleet.services import ledger
from fleet.services.moves import log
from logbook import events
from logbook.models import Damage, DamageState, Voyage
from logbook.selectors.play import DAMAGE_QUESTIONS
from logbook.services.casualties import report_deaths
from logbook.services.game_over import end_game
from logbook.services.progress import advance, voyage_move
from rules import Refusal
from rules.typed import checked_amount
from rules.voyage import damage as rule
from rules.voyage.flow import GameOver
from rules.voyage.moves import Move


def deal_damage(turn: Turn, voyage: Voyage, amount: str, hit_id: int | None, cause: Event) -> None:
    """`amount` is a number or a dice command. The damage falls when the voyage next advances."""
    damage = Damage.objects.create(
        campaign=turn.campaign, voyage=voyage, cause=cause, hit_id=hit_id, state=DamageState.ROLLING
    )
    if amount.isdecimal():
        _fix_amount(turn, voyage, damage, dice.Rolled(int(amount), []), command="")
    else:
        dice.ask_for_rolls(
            turn, voyage.thread.cup, {"damage": amount}, kind=DAMAGE_JOB, subject_id=damage.pk, cause=cause
        )


def _roll_damage(turn: Turn, job: Job) -> None:
    damage = Damage.objects.get(pk=job.subject_id)
    _fix_amount(turn, damage.voyage, damage, dice.roll_for(job)["damage"], command=job.rolls.get().command)
    advance(turn, damage.voyage)


DAMAGE_JOB = JobKind("damage", _roll_damage)


def _fix_amount(turn: Turn, voyage: Voyage, damage: Damage, rolled: dice.Rolled, *, command: str) -> None:
    damage.amount, damage.state = max(rolled.total, 0), DamageState.READY
    damage.save(update_fields=["amount", "state"])
    log(
        turn,
        voyage.fleet,
        events.DAMAGED,
        by_the_rules=True,
        cause=damage.cause,
        voyage_id=voyage.pk,
        amount=damage.amount,
        command=command,
        dice=rolled.dice,
        hit=damage.hit.label if damage.hit else "",
    )


@voyage_move(Move.FILE_CASUALTIES)
def file_casualties(turn: Turn, voyage: Voyage, damage: Damage, deaths: rule.Deaths) -> Event:
    """`deaths` places, by unit, those whom the rules leave to the player."""
    _require_open(voyage, damage, DamageState.REPORT_DUE)
    slots = slots_of(voyage.fleet, voyage.formation)
    blow = rule.strike(slots, damage.amount or 0, damage.hit_id)
    return report_deaths(turn, voyage, damage, slots, rule.place(blow, deaths), automatic=False)


@voyage_move(Move.RULE_ON_DAMAGE)
def rule_on_damage(
    turn: Turn, voyage: Voyage, damage: Damage, text: str = "", *, deaths: int = 0, game_over: GameOver | None = None
) -> Event:
    """Answer what arithmetic may not: whether the flagship sails on, or whom damage to an empty formation kills."""
    _require_open(voyage, damage, *DAMAGE_QUESTIONS)
    if checked_amount(deaths) and damage.state is not DamageState.NO_ONE_TO_HIT:
        raise Refusal("deaths_already_placed", _("This damage has already killed those whom it hit."))
    event = log(
        turn,
        voyage.fleet,
        events.DAMAGE_RULED,
        body=text,
        cause=damage.cause,
        voyage_id=voyage.pk,
        question=damage.state,
        dead=deaths,
        game_over=game_over,
    )
    ledger.change(event, voyage.fleet, Account.PEOPLE, -deaths)
    damage.state = DamageState.SETTLED
    damage.save(update_fields=["state"])
    if game_over:
        end_game(turn, voyage, game_over, "")
    return event


def _require_open(voyage: Voyage, damage: Damage, *states: DamageState) -> None:
    if damage.voyage_id != voyage.pk or damage.state not in states:
        raise Refusal("moved_on", _("That damage has already been settled."))
