"""The sentence for each code of news. Codes and their data are stored, so they only grow."""

from rules.i18n import Term, gettext_noop
from rules.rounds.terms import Boost, Gauge, Row, Side, SkillNumber, Stance, Stat, Tempo

TERMS: dict[str, type[Term]] = {
    "boost": Boost,
    "gauge": Gauge,
    "row": Row,
    "side": Side,
    "skill_number": SkillNumber,
    "stance": Stance,
    "stat": Stat,
    "tempo": Tempo,
}

NEWS = {
    "entered": gettext_noop("%(name)s joins the fight: %(row)s."),
    "turn_began": gettext_noop("Turn %(turn)s begins. Everyone declares a round."),
    "sealed": gettext_noop("%(name)s has declared, face down."),
    "revealed": gettext_noop("%(name)s acts on round %(round)s."),
    "charged": gettext_noop("%(name)s charges, and holds %(count)s cards."),
    "stamina_spent": gettext_noop("%(name)s pays %(count)s more stamina."),
    "check_passed": gettext_noop("%(name)s rolls %(total)s on %(formula)s against round %(round)s: success."),
    "check_failed": gettext_noop("%(name)s rolls %(total)s on %(formula)s against round %(round)s: failure."),
    "attacked": gettext_noop("%(name)s attacks %(target)s: %(skill)s."),
    "hit": gettext_noop("The attack of %(name)s hits %(target)s."),
    "missed": gettext_noop("The attack of %(name)s does not hit %(target)s."),
    "damage": gettext_noop(
        "%(name)s deals %(damage)s to %(target)s (%(rolled)s + %(power)s − %(reduction)s), leaving %(hp)s HP."
    ),
    "chain_damage": gettext_noop(
        "The chain that %(name)s ends deals %(damage)s to %(target)s (%(rolled)s + %(power)s − %(reduction)s), "
        "leaving %(hp)s HP."
    ),
    "fell": gettext_noop("%(name)s is down and out of the fight."),
    "chain_declared": gettext_noop("%(name)s will chain on %(target)s in round %(round)s."),
    "chain_declined": gettext_noop("%(name)s does not chain."),
    "chain_failed": gettext_noop("The chain on %(target)s fails, and every attack in it with it."),
    "interrupting": gettext_noop("%(name)s tries to break the chain of %(target)s."),
    "chain_broken": gettext_noop("%(name)s breaks the chain and draws a card. Its attacks stand alone."),
    "chain_nullified": gettext_noop("%(name)s breaks the chain and draws a card."),
    "action_returned": gettext_noop("The attack that %(name)s declared is off, so the action is free again."),
    "stance_taken": gettext_noop("%(name)s defends: %(stance)s."),
    "covering": gettext_noop("%(name)s covers %(target)s for this turn."),
    "covered": gettext_noop("%(name)s takes the attack meant for %(target)s."),
    "passed": gettext_noop("%(name)s lets it through."),
    "waited": gettext_noop("%(name)s waits and sees."),
    "moved": gettext_noop("%(name)s changes rows: %(row)s."),
    "prepared": gettext_noop("%(name)s prepares for the next turn: %(boost)s."),
    "skill_used": gettext_noop("%(name)s uses the skill %(skill)s."),
    "item_used": gettext_noop("%(name)s uses %(item)s on %(target)s."),
    "item_given": gettext_noop("%(name)s hands %(item)s to %(target)s."),
    "item_gained": gettext_noop("%(name)s gains %(item)s."),
    "equipped": gettext_noop("%(name)s equips %(item)s."),
    "special_action": gettext_noop("%(name)s acts: %(what)s"),
    "ruled": gettext_noop("The Master rules: %(effect)s"),
    "ruled_in_post": gettext_noop("The Master has ruled on the action."),
    "hp_changed": gettext_noop("The HP of %(name)s goes from %(before)s to %(hp)s."),
    "gauge_set": gettext_noop("The Master sets %(gauge)s of %(name)s to %(value)s: %(reason)s"),
    "stat_set": gettext_noop("The Master sets %(stat)s of %(name)s to %(value)s: %(reason)s"),
    "skill_set": gettext_noop("The Master sets %(skill_number)s of %(skill)s (%(name)s) to %(value)s: %(reason)s"),
    "arranged": gettext_noop("The Master places %(name)s (%(side)s, %(row)s): %(reason)s"),
    "tempo_set": gettext_noop("%(name)s is under %(tempo)s."),
    "tempo_cleared": gettext_noop("%(name)s is back to normal speed."),
    "withdrew": gettext_noop("%(name)s withdraws from the fight."),
    "returned": gettext_noop("%(name)s returns to the fight."),
    "moved_on": gettext_noop("The Master moves on without waiting."),
    "row_advanced": gettext_noop("%(side)s: the front row is empty, so the back row advances."),
    "fighting_stopped": gettext_noop("One side has nobody standing. The fighting stops."),
    "scene_ended": gettext_noop("The Master ends the scene."),
}
