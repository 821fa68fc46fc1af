"""Every move, in the order that a page offers them: reactions first."""

from rules.hero.moves import checking, directing, fighting, following, hero_points, overruling, protecting, reacting
from rules.hero.turns import carried_on

RULES = [
    carried_on(rule)
    for rule in [
        # First, so that 【相棒 攻撃型】 is not read as an attack.
        fighting.PARTNER,
        *reacting.ANSWERS,
        *fighting.RULES,
        *checking.RULES,
        *protecting.RULES,
        *hero_points.RULES,
        *following.RULES,
        reacting.ORDERS,
        *directing.RULES,
        *overruling.RULES,
        directing.END_SCENE,
    ]
]
