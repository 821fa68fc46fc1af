import pytest

from tests.logbook.parser.reading import kinds, posts

EXAMPLES = {
    "search": """
        【探索】 | 【廃坑探索】 | 【岩礁を調べます】 | 【水場を探してみる】 | 【周辺の調査を行う】 | 【退路を捜す】
        【森を探索したい】
        【砲撃の跡を調べる】 | 【沼を探索して休む】 | 【探索：敵を攻撃する】 | 【Search: buy time】
        【We explore the reef】
        【Look for water】 | 【Go ashore and search the hut】 | 【谷を探索する（慎重に）】 | 【谷を探索する [[2D6]]】
    """,
    "research": """
        【碑文を解読する】 | 【壺を鑑定します】 | 【探索で得た粘土板を分析】 | 【解析：壺】 | 【Research: urn】
        【Analyze it】
    """,
    "develop": """
        【新型砲を開発】 | 【筏を作る】 | 【攻撃用の銛を製造する】 | 【開発：銛】 | 【Develop: sail】 | 【Build a raft】
    """,
    "scout": """
        【索敵を行う】 | 【敵の戦力を探る】 | 【斥候を出す】 | 【偵察：北】 | 【Scout: north】 | 【Scout the enemy】
    """,
    "attack": """
        【砲艇を使って攻撃】 | 【主砲、撃て！】 | 【偵察機で爆撃する】 | 【奇襲を仕掛ける】 | 【撤退する敵を追撃する】
        【攻撃開始】
        【防御を捨てて突撃】 | 【攻撃：旗艦】 | 【Attack: flagship】 | 【Open fire!】 | 【Use the cannon to attack】
        【攻撃判定】 | 【旗艦：砲撃する】
    """,
    "defend": """
        【攻撃に備える】 | 【敵の砲撃を回避する】 | 【攻撃を防ぐ】 | 【守りを固める】 | 【防御態勢をとる】
        【防御：短艇】
        【Defend: boat】 | 【Brace for impact】 | 【Prepare for an attack】
    """,
    "negotiate": """
        【船長を説得します】 | 【値切る】 | 【購入の交渉をする】 | 【交渉：水】 | 【Negotiate: toll】
        【Haggle with her】
    """,
    "use": "【薬を使う】 | 【【探索の書】を使用】 | 【使用：薬】 | 【Use: rope】 | 【Use the old chart】",
    "sell": """
        【珊瑚を売る】 | 【戦利品を売り払う】 | 【購入した壺を売却】 | 【売却：壺】 | 【Sell: urn】 | 【Sell the coral】
    """,
    "buy": """
        【火薬を買います】 | 【水を仕入れる】 | 【壺を売って帆を買う】 | 【購入：帆】 | 【Buy: sail】
        【Purchase rope】
    """,
    "free": """
        【浜で昼寝する】 | 【攻撃しない】 | 【探索はやめる】 | 【攻撃隊を見送る】 | 【縄を使って崖を登る】
        【島へ上陸】 | 【休む】
        【攻撃してきた男と踊る】 | 【喧嘩を売る】 | 【Do not attack】 | 【Sing to the gulls】 | 【Wait】 | 【1D6を振る】
    """,
}


@pytest.mark.parametrize(("post", "kind"), [(post, kind) for kind, table in EXAMPLES.items() for post in posts(table)])
def test_the_prefix_or_else_the_main_verb_gives_the_kind(post, kind):
    assert kinds(post) == [kind]
