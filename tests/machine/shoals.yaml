# For random play. Whatever a player must not read before coming to it begins with "hush".
format: fleet-voyage-pack
version: 1
name: 浅瀬
language: ja
items:
  - {name: 浅瀬の鍵, kind: treasure, price: 10}
npc_fleets:
  - {name: 浅瀬荒らし, units: [短艇×2], values: {arms: 1, wit: 1}, nerve: at_half, template: true}
  - {name: 浅瀬の主, units: [砲艇, 短艇], values: {arms: 1, wit: 1}}
marks:
  - {name: 浅瀬の恩, secret: true}
tables:
  - name: 浅瀬の漂流物
    rows:
      - {effects: [{assets: 3}]}
      - {effects: [{damage: 1}]}
expeditions:
  - key: shoals
    title: 浅瀬の門
    repeatable: true
    start: hushkeyshore
    steps:
      hushkeyshore:
        text: hushshore
        choices:
          - label: hushsearch
            check: standard
            tiers:
              - target: 7
                success: {text: hushkeyfound, effects: [{give: 浅瀬の鍵}], go: hushkeygate}
                failure: {text: hushnothing, go: hushkeygate}
              - target: 12
                success: {text: hushsilver, effects: [{assets: 20}, {mark: 浅瀬の恩}], go: hushkeygate}
                failure: {text: hushslipped, effects: [{damage: 1D3}], go: hushkeyraid}
          - {label: hushalms, cost: 5, text: hushthanks, effects: [{mark: 浅瀬の恩}], go: hushkeyraid}
          - {label: hushwait, go: hushkeyraid}
      hushkeygate:
        text: hushgate
        effects: [{table: 浅瀬の漂流物}]
        choices:
          - {label: hushunlock, cost: 浅瀬の鍵, requires: [{item: 浅瀬の鍵}], text: hushopened, go: hushkeyfork}
          - {label: hushdive, go: hushkeylair}
          - label: hushsurf
            check: standard
            tiers:
              - {target: 14, failure: {text: hushwave, effects: [{damage: 1D6+6}]}}
            go: hushkeyfork
      hushkeyraid: {text: hushraid, battle: {foe: 浅瀬荒らし, won: hushkeyfork, fled: hushkeygate}}
      hushkeylair: {text: hushlair, battle: {foe: 浅瀬の主, won: hushkeyfeast, fled: hushkeyhome}}
      hushkeyfork:
        branches:
          - {requires: [{mark: 浅瀬の恩}], go: hushkeyfeast}
        go: hushkeyhome
      hushkeyfeast: {text: hushfeast, end: {dsp: 3, assets: 10}}
      hushkeyhome: {text: hushhome, end: {dsp: 1}}
encounters:
  - key: cask
    title: 樽
    rows: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
    start: hushkeycask
    steps:
      hushkeycask:
        text: hushcask
        choices:
          - {label: hushhaul, text: hushwine, effects: [{assets: 4}], go: hushkeyon}
          - {label: hushchase, go: hushkeyambush}
      hushkeyambush: {text: hushambush, battle: {foe: 浅瀬荒らし, won: hushkeyon, fled: hushkeyon}}
      hushkeyon: {text: hushonward, end: {dsp: 0}}
  - key: gull
    title: かもめ
    rows: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
    start: hushkeygull
    steps:
      hushkeygull: {text: hushgull, end: {dsp: 1}}
