"""Simulated runs of a ten-step expedition in a second of CPU time."""

import time

from rules.voyage.house import HouseRules
from rules.voyage.terms import Stat
from rules.world.packs.reading import read_pack
from rules.world.simulation import flagship_alone, simulate
from scripts.benchmark.processes import require
from scripts.benchmark.report import Figure

_PACK = """
format: fleet-voyage-pack
version: 1
name: Nine reefs
items: [{name: Coral, kind: treasure, price: 5}]
marks: [{name: Reefs charted}]
tables: [{name: Flotsam, rows: [{effects: [{assets: 2}]}, {effects: [{fuel: 1}]}]}]
expeditions:
  - key: reefs
    title: Nine reefs
    start: reef1
    steps:
      reef10: {end: {dsp: 2}}
"""
_REEF = """
      reef%d:
        choices:
          - label: Thread the channel
            go: reef%d
            tiers:
              - {target: 8, success: {effects: [{assets: 5}, {mark: Reefs charted}]}, failure: {effects: [{fuel: -1}]}}
              - {target: 12, success: {effects: [{give: Coral}, {table: Flotsam}]}, failure: {effects: [{assets: -3}]}}
"""


def simulation(runs: int = 2000) -> list[Figure]:
    text = _PACK + "".join(_REEF % (number, number + 1) for number in range(1, 10))
    pack, house = read_pack(text.encode(), lambda _language: ()), HouseRules()
    fleet = flagship_alone({Stat.CULTURE: 3, Stat.WIT: 4}, house)
    started = time.process_time()
    tally = simulate(pack, pack.expeditions[0], fleet, house, runs, seed=0)
    seconds = time.process_time() - started
    require(tally.endings == {"reef10": runs}, f"Some runs ended before the tenth step: {tally.endings}")
    return [Figure("simulated_runs_per_second", runs / seconds, f"{runs:,} runs in {seconds:.2f} s")]
