"""Posts of 400 Japanese characters, the same for the same number."""

import random

CHARACTERS = 400
POSTS_PER_PAGE = 25
LONG_THREAD = 10_000
# Each of its characters is common; only the pair is rare.
RARE_WORD = "鯨骨"
RARE_POSTS = 12
DECLARATION = "島の入江を探索する"
DICE = "[[2D6]]"
# In the name of each entry of the atlas that no player knows.
HIDDEN = "未踏"

_WHO = (
    "提督 航海士 見張り 水夫長 測量士 船医 料理番 通訳 砲手 若い漕ぎ手 年老いた漁師 灯台守 密輸商人 港の役人 博物学者"
)
_WHEN = "夜明け前に 昼すぎに 日が傾くころ 嵐のあとで 凪の合間に 月が昇ると 潮が引くと 霧が晴れると 食事のあとで"
_WHERE = (
    "甲板 船倉 帆柱の上 桟橋 浅瀬 岬の陰 洞窟の奥 廃墟の広場 珊瑚礁 河口 市場の裏手 難破船の中 断崖の下 砂州 氷の割れ目"
)
_HOW = "慎重に 黙って 大声で笑いながら 息をひそめて 慣れた手つきで 首をかしげつつ 誰にも告げず 祈るように 急いで 渋々"
_KIND = "錆びた 濡れた 見慣れない 青白く光る 半ば崩れた 油紙に包まれた 塩を吹いた 異国の 重たい 小さな 焦げた 古びた"
_WHAT = (
    "羅針盤 海図 錨 樽 手紙 望遠鏡 帆布 銀貨 石板 旗 鯨の歯 魚の骨 鍵 ランタン 火薬箱 航海日誌 ロープ 仮面 香辛料 鐘"
)
_DID = "調べた 引き上げた 見つけた 運び出した 写した 磨いた 指さした 海へ返した 数え直した 隠した 修理した 眺めていた"
_THEN = (
    "風向きは変わらない 誰も理由を尋ねなかった 遠くで雷が鳴っている 水の残りは十日分だ 海鳥が低く飛んでいく "
    "返事はまだ届かない 波は次第に高くなった 噂は本当だったらしい 引き返すなら今しかない 星の位置が昨日と違う"
)


def prose(number: int, ending: str = "") -> str:
    """Three paragraphs and then `ending`, which counts towards the length."""
    choose = random.Random(number).choice
    text = ""
    while len(text) < CHARACTERS:
        when, who, where, how, kind, what, did, then = (
            choose(words.split()) for words in (_WHEN, _WHO, _WHERE, _HOW, _KIND, _WHAT, _DID, _THEN)
        )
        text += f"{when}、{who}は{where}で{how}{kind}{what}を{did}。{then}。"
    return f"{text[:130]}\n\n{text[130:260]}\n\n{text[260:]}"[: CHARACTERS - len(ending) - 1] + f"。{ending}"


def entry(number: int, *, with_dice: bool = False) -> str:
    return prose(number, f"\n【{DECLARATION}】" + f"\n{DICE}" * with_dice)


def last_page() -> list[str]:
    """What every long thread ends with: a check's outcome, then entries and a Master's replies in turn."""
    numbers = range(POSTS_PER_PAGE)
    return [entry(number, with_dice=number % 6 == 1) if number % 2 else prose(number) for number in numbers]


def long_thread() -> list[str]:
    return [*map(prose, range(POSTS_PER_PAGE, LONG_THREAD)), *last_page()]
