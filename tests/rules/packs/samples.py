"""Small packs, and ways to read them."""

import re
from textwrap import dedent, indent

import pytest

from rules import Refusal
from rules.world.packs.reading import read_pack
from tests.support.site import ROOT

MANUAL = (ROOT / "docs" / "packs.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1]
HEAD = "format: fleet-voyage-pack\nversion: 1\nname: Trial\n"
_WORLD = """
items:
  - {name: Brass key, kind: treasure, price: 10}
  - {name: Raft, kind: ship, price: 8, crew: 2, power: 6}
marks: [{name: Looted}, {name: Blessing, check: standard}]
npc_fleets: [{name: Wreckers, units: [Raft], template: true}]
tables:
  - {name: Flotsam, rows: [{text: Weed.}, {effects: [{assets: 4}]}]}
  - {name: Weather, rows: [{text: Fair.}, {effects: [{table: Weather}]}]}
"""
EVERYTHING = (
    HEAD
    + """
language: ja
description: すべての項目を使う。
items:
  - {name: 真鍮の鍵, kind: treasure, price: 10, category: relic, culture: 1, secret: true}
  - {name: 筏, kind: ship, price: 8, crew: 2, slots: 1, power: 6, description: よく沈む。}
  - {name: 投網, kind: equipment, price: 3, arms: 1, only_for: attack, purchasable: false}
  - {name: 古い海図, kind: chart, price: 5, chart_place: 0, reusable: true}
factions: [{name: 塩の組合, text: 塩を運ぶ。, masters_text: 実は密輸。, public: true}]
places: [{name: 白い砂州, row: 0, danger: 2, spot: B3, by_dice: false, faction: 塩の組合}]
people: [{name: 水先案内人}]
pages: [{name: 潮見表}]
npc_fleets:
  - {name: 難破船荒らし, units: ["筏×2: 投網", 丙級], values: {wit: 2}, aim: weakest, nerve: at_half, weak_spot: 舵}
marks: [{name: 貸し, secret: true, shared: true}, {name: 追い風, lasts: 2, check: scouting}]
tables:
  - {name: 漂流物, dice: 2D6, rows: [{roll: 2, to: 7, text: 海藻。}, {to: 12, effects: [{assets: 4}]}]}
projects:
  - {name: 浚渫, goal: 3, check: research, danger: 2, cost: 燃料2, shared: true, done: {effects: [{dsp: 1}]}}
expeditions:
  - key: bar
    title: 砂州
    main_action: trade
    summary: 砂州へ行く。
    danger: 2
    place: 白い砂州
    requires: [{value: wit, at_least: 2}]
    repeatable: true
    start: all
    steps:
      all:
        effects:
          - give: 真鍮の鍵×2、緑の像（価格30 文化+1）「目が光る」
          - give: 灰色の塊（価格2）→ 真鍮の鍵
          - damage: 1D3 旗艦
          - {assets: -5, people: 1, fuel: 2, dsp: 1}
          - promise: 次は案内する
          - take: 真鍮の鍵
          - identify: 灰色の塊
          - refit: 筏 戦力+2 → 不沈丸
          - deal: "水先案内人: 真鍮の鍵、燃料1 → 投網、資産3"
          - mark: 追い風 +2 3航海
          - progress: 浚渫 2
          - discover: 潮見表 全員
          - {place: 白い砂州, claim: 白い砂州, lose_place: ""}
          - {board: 水先案内人, leave: 水先案内人, table: 漂流物}
        branches: [{requires: [{mark: 貸し, at_least: -2, at_most: -1}], go: fight}]
        draw: [ask, fight]
        go: home
      ask:
        choices:
          - label: 払う
            requires: [{item: 真鍮の鍵}]
            cost: 10、真鍮の鍵
            text: 値切る。
            check: research
            go: home
            tiers: [{target: 12, hint: 強気, failure: {text: 怒らせた。, go: fight}}, {target: 6}]
          - {label: 去る, text: 背を向けた。, effects: [{fuel: -1}], go: home}
      fight: {battle: {foe: 難破船荒らし, won: ask2, fled: home}}
      ask2: {end: {dsp: 1, assets: 2, people: 3}}
      home: {end: {}}
encounters:
  - {key: calm, title: 凪, rows: [0, 7], start: calm, steps: {calm: {text: 風がない。, end: {dsp: 1}}}}
"""
)


def read(text):
    return read_pack(text.encode(), lambda _language: ())


def with_steps(steps):
    """Return a pack whose expedition begins at the step `start`, and has an end called `home`."""
    expedition = "expeditions:\n- key: trial\n  title: Trial\n  start: start\n  steps:\n"
    return HEAD + _WORLD + expedition + indent(dedent(steps), "    ") + "\n    home: {end: {}}\n"


def refusal_of(text):
    with pytest.raises(Refusal) as caught:
        read(text)
    return caught.value


def only_problem(text):
    """Return the pack's one problem, which must be on the line that ends in `# here`."""
    (problem,) = refusal_of(text).problems
    assert text.split("\n")[problem.line - 1].endswith("# here"), problem.message
    return problem
