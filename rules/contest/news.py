"""The sentence for each code of news."""

from collections.abc import Callable
from typing import Any

from rules.contest.sheet import Ability
from rules.contest.state import Fit
from rules.i18n import gettext_noop
from rules.wording import listed

# The data that is stored plainly, and put into the reader's language when it is shown.
WORDING: dict[str, Callable[[Any], str]] = {
    "ability": lambda value: Ability(value).short,
    "fit": lambda value: Fit(value).short,
    "names": listed,
}

NEWS = {
    "entered": gettext_noop("%(name)s enters the scene."),
    "requested": gettext_noop("%(name)s asks for a check: “%(about)s”."),
    "target_shown": gettext_noop("%(name)s is to check “%(about)s” against a target of %(target)s."),
    "target_hidden": gettext_noop("%(name)s is to check “%(about)s” against a hidden target."),
    "degree_called": gettext_noop("%(name)s is to check how well “%(about)s” goes."),
    "opposed_called": gettext_noop("An opposed check between %(names)s: “%(about)s”."),
    "proposed": gettext_noop("%(name)s goes by %(ability)s, with no attribute."),
    "proposed_with_attribute": gettext_noop("%(name)s goes by %(ability)s, with %(attribute)s %(level)s."),
    "accepted": gettext_noop("The Master accepts %(ability)s for %(name)s."),
    "attribute_ruled": gettext_noop("The Master rules %(attribute)s of %(name)s %(fit)s: it counts %(bonus)s."),
    "modifier_set": gettext_noop("The Master gives %(name)s a modifier of %(bonus)s in place of an attribute."),
    "ability_refused": gettext_noop("The Master does not allow %(ability)s here; %(name)s chooses again."),
    "sealed": gettext_noop("%(name)s plays face down."),
    "taken_back": gettext_noop("%(name)s takes the play back."),
    "gave_up": gettext_noop("%(name)s gives up the check."),
    "signalled": gettext_noop("The Master gives the signal for “%(about)s”: the cards turn once all are down."),
    "revealed": gettext_noop("%(name)s: %(ability)s card %(value)s + attribute %(bonus)s = %(result)s."),
    "no_card": gettext_noop("%(name)s has played no card, and comes to 0."),
    "succeeded": gettext_noop("%(name)s succeeds at “%(about)s”."),
    "failed": gettext_noop("%(name)s fails at “%(about)s”."),
    "measured": gettext_noop("%(name)s reaches %(result)s in “%(about)s”."),
    "won": gettext_noop("%(name)s wins “%(about)s”."),
    "won_by_attribute": gettext_noop("The results are equal, and %(name)s wins “%(about)s” by a fitting attribute."),
    "even": gettext_noop("%(names)s are even in “%(about)s”."),
    "certain": gettext_noop("“%(about)s” needs no check: it succeeds."),
    "impossible": gettext_noop("“%(about)s” needs no check: it cannot be done."),
    "called_off": gettext_noop("The check for “%(about)s” is called off."),
    "moved_on": gettext_noop("The Master moves on; whoever had not answered has passed."),
    "result_overruled": gettext_noop(
        "The Master changes the result of %(name)s from %(before)s to %(after)s: %(reason)s"
    ),
    "level_overruled": gettext_noop("The Master sets %(ability)s of %(name)s to %(value)s: %(reason)s"),
    "target_overruled": gettext_noop("The Master changes the target for “%(about)s”: %(reason)s"),
    "scene_ended": gettext_noop("The Master ends the scene."),
}
