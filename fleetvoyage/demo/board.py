"""One thread of each kind that people start on the board."""

from dataclasses import replace

from fleetvoyage.demo.cast import Seat
from forum.kinds import ANNOUNCEMENT, REFERENCE, TALK, TAVERN, ThreadKind
from forum.models import Thread
from forum.services.posts import comment
from forum.services.threads import lock_thread, pin_thread, rotate_seed, start_thread

GAZETTEER = """\
わかったことは、誰でも書き足してください。

## 島と岬

| 場所 | わかっていること |
|---|---|
| 廃灯台の島 | 灯は消えて久しい。井戸は使える |
| 真珠礁 | 引き潮のあいだだけ渡れる |

## 船乗りの言葉

- ｜海霧《じり》：夏の朝に出る濃い霧。
- ｜凪待ち《なぎまち》：出港を延ばして酒場にいること。
"""


def _start(seat: Seat, kind: ThreadKind, title: str, text: str) -> Thread:
    return Thread.objects.get(pk=start_thread(seat.call, kind.name, title, text).data["thread_id"])


def fill_the_board(master: Seat, player1: Seat, player2: Seat, player3: Seat) -> None:
    welcome = "ようこそ。裁定は**毎晩22時ごろ**にまとめて返します。\n\n長く留守にするときは、ひとこと知らせてください。"
    news = _start(master, ANNOUNCEMENT, "はじめにお読みください", welcome)
    pin_thread(master.call, news)
    lock_thread(master.call, news)

    gazetteer = _start(player1, REFERENCE, "霧笛海域の地誌", GAZETTEER)
    comment(player3.call, gazetteer, ">>1 真珠礁の南にも小島があったはずです。次の航海で確かめます。")

    talk = _start(player2, TALK, "質問と相談", "撤退は、戦闘の途中でも宣言できますか？")
    comment(master.call, talk, ">>1 できます。敵が追ってくるかどうかは、こちらで裁定します。")
    comment(replace(master.call, by_bot=True), talk, "記録係より：裁定を待っている宣言は、毎朝ここでお知らせします。")

    scene = "｜錨亭《いかりてい》の扉を押すと、潮と麦酒の匂いがした。奥の卓では、今夜も｜賽《さい》が鳴っている。"
    tavern = _start(master, TAVERN, "酒場「錨亭」", scene)
    comment(player2.call, tavern, "「出目の低いほうが一杯おごる。乗るやつは？」 [[2D6]]")
    comment(player3.call, tavern, ">>2 「乗った。｜海神《わだつみ》よ、ご照覧あれ」 [[2D6]]")
    comment(master.call, tavern, "亭主は>>2と>>3の賽を横目に、黙って杯を磨いている。 [[S1D100]]")
    rotate_seed(master.call, tavern)
    comment(player1.call, tavern, "「霧の向こうの島の話なら、一杯で売るよ」 今夜の聞き込みは [[1D6]]")
