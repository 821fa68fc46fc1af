import pytest

from logbook.parser import parse
from tests.logbook.parser.reading import codes, kinds, posts

TWELVE = """
【達成値12を選択する】 | 【達成値１２を選びます】 | 【達成値：12を選択】 | 【達成値 12 に挑戦】 | 【達成値十二に挑む】
【達成値12で判定する】 | 【達成値12で行きます】 | 【達成値12にします】 | 【達成値は12を選ぶ】 | 【達成値12を狙う】
【達成値12でお願いします】 | 【達成値12の方を選択】 | 【達成値「12」を選択】 | 【達成値【12】を選択】
【目標値12にチャレンジ！】
【達成値12に挑戦してみる】 | 【12を選択】 | 【12の達成値に挑戦】 | 【選択：達成値12】 | 【達成値12選択】
【達成値12で勝負だ】
【達成値12を選択し、DSダイスを振る】 | 【達成値12を選択（提出値9）】 | 【探索は達成値12を選択】
【思い切って達成値12に挑戦】
【一番高い達成値12を選ぶ】 | では【達成値12を選択】します | 【達成値12を選択】⏎【文化】＋【機転】で９です。
>>8 【達成値12を選択】 | 【達成値12を選択】⏎届いてくれ！ | 【達成値12を選択】⏎成功したら奥へ進みます
【達成値12を選択】よろしくお願いします | 【達成値12を選択】【文化】＋【機転】＝９ | 【達成値12を選択】 提出値は9です
【達成値12に決めた】 | 【提出値7で達成値12に挑戦】 | 【DSダイスを使って目標12に挑戦】 | 【I'll take target 12】
たのむ、おねがい(-人-)【達成値12を選択】 | 出目がこわい…【達成値12を選択】
【Pick 12】 | 【I choose 12】 | 【Pick target 12.】 | 【Attempt the target of 12】 | 【go for 12】 | 【Pick: 12】
"""

NOT_A_PICK = """
【達成値12を選択】⏎【薬を使う】 | 【⑫を選択】
【達成値12を選択】⏎海図が使えたらお願いします | 【達成値12を選択】⏎海図が使えればですが
【達成値12を選択】⏎無理なら8で | 【達成値12を選択】⏎先に薬を飲みます | 【2を選択】
【達成値12】 | 【達成値12は無理】 | 【達成値12を選択しない】 | 【達成値12を選択した】 | 【達成値12を選ぶべきか】
【達成値12に挑戦？】
【達成値12に挑戦したい】 | 【届くなら達成値12を選択】 | 【達成値12か8を選択】 | 【達成値8か達成値12を選択】
【達成値12以上を選択】
【達成値12を選択する予定】 | 【達成値-12を選択】 | 【達成値1.5を選択】 | 【達成値0を選択】 | 【達成値1000000000を選択】
【12人を選ぶ】 | 【12番の扉を選ぶ】 | 【12で行く】 | 【敵は達成値12を選択】 | 【達成値12の詳細を聞く】
【達成値8、12を選択】
【Pick 12 apples】 | 【Don't pick 12】 | 【Pick 12 or 8】 | 【Pick 12?】 | 【Pick 1.5】 | 【I picked 12】 | 【Take 12】
【達成値12を選択】したらどうなりますか | 届けば【達成値12を選択】 | ＞【達成値12を選択】 | 【達成値12を選択】はやめます
"""


@pytest.mark.parametrize("post", posts(TWELVE))
def test_a_target_with_a_verb_of_choosing_is_a_pick(post):
    assert [(action.kind, action.target) for action in parse(post).actions] == [("pick", 12)]


@pytest.mark.parametrize("post", posts(NOT_A_PICK))
def test_anything_less_plain_picks_nothing(post):
    assert [action for action in parse(post).actions if action.kind == "pick" or action.target] == []


def test_a_target_without_a_verb_goes_to_the_master_and_the_writer_is_told():
    assert (kinds("【達成値12】"), codes("【達成値12】")) == (["free"], ["pick_not_plain"])
