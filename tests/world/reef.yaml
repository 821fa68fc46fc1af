format: fleet-voyage-pack
version: 1
name: 珊瑚礁
language: ja
description: 試験のための小さな海。
items:
  - {name: 礁の鍵, kind: treasure, price: 10, secret: true}
  - {name: 礁の櫂, kind: equipment, price: 8, wit: 1}
factions:
  - {name: 礁の漁師, public: true, text: 網を繕う人々。}
places:
  - {name: 環の礁, row: 4, danger: 2, by_dice: false, faction: 礁の漁師, masters_text: 礁は生きている}
  - {name: 隠れ潟, row: 5, by_dice: false}
npc_fleets:
  - {name: 礁荒らし, units: [砲艇×2], values: {arms: 2, wit: 2, craft: 2}, nerve: at_half, template: true}
marks:
  - {name: 礁の恩, secret: true}
tables:
  - name: 潮だまり
    rows:
      - {text: 銅貨があった。, effects: [{assets: 3}]}
      - {text: 何もない。}
expeditions:
  - key: reef
    title: 環の礁の門
    summary: 小舟を連れて行こう。
    place: 環の礁
    danger: 2
    start: shore
    steps:
      shore:
        text: 礁に門が立っている。
        choices:
          - label: 門を調べる
            check: standard
            tiers:
              - target: 7
                success: {text: 鍵が落ちていた。, effects: [{give: 礁の鍵}], go: gate}
                failure: {go: gate}
              - target: 10
                success: {text: 鍵と銀貨だ。, effects: [{give: 礁の鍵}, {assets: 20}, {dsp: 1}], go: gate}
                failure: {text: 足場が崩れた。, effects: [{damage: 1D3}], go: gate}
          - label: 漁師に施す
            cost: 5
            text: 漁師は深く頭を下げた。
            effects: [{mark: 礁の恩}]
            go: gate
          - {label: 碑文を読む, requires: [{value: culture, at_least: 9}], go: gate}
          - {label: 引き返す, go: home}
      gate:
        text: 門の奥から櫂の音がする。
        choices:
          - {label: 鍵を使う, cost: 礁の鍵, requires: [{item: 礁の鍵}], effects: [{discover: 隠れ潟}], go: fork}
          - {label: 待ち受ける, go: fight}
          - label: 波を越える
            check: standard
            tiers:
              - {target: 10, failure: {text: 波をかぶった。, effects: [{damage: 1 旗艦}]}}
            go: fork
      fight:
        text: 礁荒らしだ。
        battle: {foe: 礁荒らし, won: home, fled: fork}
      fork:
        branches:
          - {requires: [{mark: 礁の恩}], go: thanked}
        go: home
      thanked: {text: 漁師たちが見送りに出ていた。, end: {dsp: 3, assets: 10}}
      home: {text: 礁をあとにした。, end: {dsp: 1}}
  - key: sequel
    title: 漁師の返礼
    main_action: audience
    repeatable: true
    requires: [{mark: 礁の恩}]
    start: feast
    steps:
      feast: {text: 宴が開かれた。, effects: [{table: 潮だまり}], end: {dsp: 0}}
encounters:
  - {key: gull, title: かもめ, rows: [7], start: a, steps: {a: {text: かもめが舞う。, end: {dsp: 1}}}}
  - {key: cask, title: 樽, rows: [7], start: a, steps: {a: {text: 樽が流れてきた。, end: {assets: 4}}}}
  - {key: eel, title: うつぼ, rows: [4], start: a, steps: {a: {text: うつぼが顔を出す。, end: {dsp: 0}}}}
