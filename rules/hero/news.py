"""The sentence for each code of news."""

from rules.hero.checks import Grade
from rules.hero.sheet import Style
from rules.hero.state import Kind, Lasting, Status
from rules.i18n import Term, gettext_noop


class Overruled(Term):
    PLAY = "play", gettext_noop("opening result")
    ANSWER = "answer", gettext_noop("answering result")
    EFFECT = "effect", gettext_noop("lasting effect")
    NEEDED = "needed", gettext_noop("needed result")
    CHECK = "check", gettext_noop("last check")
    POINTS = "points", gettext_noop("hero points")
    WOUND = "wound", gettext_noop("wound's value")


# The data that is stored as a term's value, and shown as its label.
TERMS: dict[str, type[Term]] = {
    "grade": Grade,
    "style": Style,
    "kind": Kind,
    "effect": Lasting,
    "status": Status,
    "figure": Overruled,
}

NEWS = {
    "entered": gettext_noop("%(name)s enters the scene."),
    "critical": gettext_noop("The suit matches: a critical (大成功) for %(name)s!"),
    "hero_point_spent": gettext_noop("%(name)s spends a hero point: %(card)s counts as %(counts_as)s."),
    "check_called": gettext_noop("The Master calls on %(name)s for a %(kind)s, “%(about)s”. It needs %(needed)s."),
    "call_declined": gettext_noop("%(name)s plays no card for “%(about)s”, and fails."),
    "checked": gettext_noop("%(name)s tries “%(about)s” (%(kind)s): %(result)s, %(grade)s."),
    "opposed": gettext_noop("%(name)s tries “%(about)s” against %(other)s (%(kind)s): %(result)s."),
    "opposed_won": gettext_noop("%(name)s prevails over %(other)s in “%(about)s”."),
    "wished": gettext_noop("%(name)s pulls every string for “%(about)s”: %(result)s, %(grade)s."),
    "wish_granted": gettext_noop("The wish of %(name)s, “%(about)s”, comes true."),
    "wish_denied": gettext_noop("The wish of %(name)s, “%(about)s”, is out of reach."),
    "turn_began": gettext_noop("Combat turn %(turn)s begins."),
    "combat_ended": gettext_noop("The combat is over."),
    "unopposed": gettext_noop("Only one side is left in the combat."),
    "passed": gettext_noop("%(name)s passes this turn."),
    "attacked": gettext_noop("%(name)s attacks %(other)s with %(result)s."),
    "answered": gettext_noop("%(name)s answers %(other)s with %(result)s."),
    "not_answered": gettext_noop("%(name)s plays no card against %(other)s."),
    "covered": gettext_noop("%(name)s covers %(other)s."),
    "stood_by": gettext_noop("%(name)s stands by."),
    "result_changed": gettext_noop("The result of %(name)s is now %(result)s."),
    "clash_dropped": gettext_noop("What %(name)s aimed at %(other)s comes to nothing."),
    "defence_held": gettext_noop("%(name)s wards off the attack of %(other)s."),
    "barrier_held": gettext_noop("The barrier keeps the attack of %(other)s from %(name)s."),
    "wounded": gettext_noop("%(name)s takes a wound of %(value)s, and now has %(count)s."),
    "died": gettext_noop("%(name)s dies."),
    "joker_left": gettext_noop("%(name)s is a Joker, and leaves the scene alive."),
    "barrier_raised": gettext_noop("%(name)s raises a barrier of %(result)s for this turn."),
    "ward_raised": gettext_noop("%(name)s bans “%(about)s” for everyone within %(radius)s km of %(other)s."),
    "healed": gettext_noop("With %(result)s, %(name)s heals a wound of %(value)s on %(other)s."),
    "not_healed": gettext_noop("With %(result)s, %(name)s fails to heal a wound of %(value)s on %(other)s."),
    "revival_began": gettext_noop("%(name)s sets out to revive %(other)s. Cards exchanged: %(count)s."),
    "revived": gettext_noop("%(name)s heals every wound, and %(other)s lives again."),
    "revival_failed": gettext_noop("%(name)s cannot bring %(other)s back."),
    "partner_called": gettext_noop("%(name)s calls their partner: +3 on every check, and the gifts of %(style)s."),
    "sustained": gettext_noop("%(name)s keeps up “%(about)s” at %(result)s."),
    "effect_ended": gettext_noop("%(effect)s of %(name)s ends."),
    "follower_called": gettext_noop("%(name)s calls in %(other)s."),
    "follower_dismissed": gettext_noop("%(name)s withdraws from the scene."),
    "points_granted": gettext_noop("The Master gives the players hero points to share: %(count)s."),
    "point_backed": gettext_noop("%(name)s agrees that %(other)s should have a shared hero point."),
    "point_shared": gettext_noop("All the players agree: a shared hero point goes to %(name)s."),
    "finish_tried": gettext_noop("With a Joker and a hero point, %(name)s moves to finish %(other)s."),
    "joker_finished": gettext_noop("%(name)s finishes %(other)s for good."),
    "finish_denied": gettext_noop("%(other)s escapes the finishing blow, and %(name)s keeps the hero point."),
    "overruled": gettext_noop("The Master changes the %(figure)s of %(name)s from %(before)s to %(after)s: %(reason)s"),
    "shared_points_overruled": gettext_noop("The shared hero points go from %(before)s to %(after)s: %(reason)s"),
    "ruled": gettext_noop("The Master steps in: %(reason)s"),
    "wound_removed": gettext_noop("A wound of %(value)s is taken off %(name)s."),
    "status_set": gettext_noop("%(name)s is now: %(status)s."),
    "side_set": gettext_noop("%(name)s is now on side %(side)s."),
    "moved_on": gettext_noop("The Master moves on; whoever had not answered has passed."),
    "scene_ended": gettext_noop("The Master ends the scene."),
}
