"""Two fleets in one scene: one played out, and one proposed."""

from fleetvoyage.demo.cast import Seat
from logbook.models import Scene
from logbook.services import entries, homecoming, rulings, scenes
from rules.voyage.offers import Outcome
from rules.voyage.scenes import Terms
from rules.voyage.terms import MainAction


def the_regatta(master: Seat, challenger: Seat, opponent: Seat) -> None:
    terms = Terms(MainAction.DAILY, "港まつりの競漕", "負けたほうが今夜の酒代を持つ。", wager=5, place=7, time=6)
    proposed = scenes.propose_scene(challenger.call, challenger.fleet, opponent.fleet, terms)
    scene = Scene.objects.get(pk=proposed.data["scene_id"])
    scenes.accept_scene(opponent.call, scene)
    entries.set_sail(challenger.call, challenger.voyage, "１【砲艇】\n\n小細工はいらん。【最短の内回りを力漕する】")
    entries.set_sail(opponent.call, opponent.voyage, "１【短艇】\n\n急がば回れ、です。【外回りの潮に乗る】")
    for side, told in ((challenger, "内回りは引き潮の浅瀬だった。"), (opponent, "沖の潮が、短艇を一艇身先に運んだ。")):
        rulings.narrate(master.call, side.voyage, Outcome(told), actions=side.action)
    entries.write_entry(challenger.call, challenger.voyage, "……完敗だ。【撤退】")
    entries.write_entry(opponent.call, opponent.voyage, "ごちそうさまです。【撤退】")
    scenes.award_wager(master.call, scene, opponent.fleet)
    for side in (challenger, opponent):
        homecoming.send_report(side.call, side.voyage)
        homecoming.give_result(master.call, side.voyage, dsp=1)


def propose_a_meeting(challenger: Seat, opponent: Seat) -> None:
    terms = Terms(MainAction.AUDIENCE, "海図の読み合わせ", "互いの海図を一枚ずつ見せ合う。")
    scenes.propose_scene(challenger.call, challenger.fleet, opponent.fleet, terms)
