"""Reading what people type: folding for matching, and decoding the files that they save."""

import re
import unicodedata
from contextlib import suppress

import chardet

from rules.i18n import gettext as _
from rules.refusal import Refusal

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0e\ufe0f"))
_SIGNS = str.maketrans({"−": "-", "‐": "-", "‑": "-", "–": "-", "÷": "/", "≧": ">=", "≥": ">=", "≦": "<=", "≤": "<="})
# NFKC alone would read ①２名 as 12名.
_CIRCLED_NUMBER = re.compile("[①-⑳㉑-㉟㊱-㊿]")
# NFKC sorts a run of combining marks in quadratic time, so long runs are cut. No real text has one.
_LONG_RUN_OF_MARKS = re.compile(r"((?:[^\w\s]|[ﾞﾟ]){64})")
# Each word is a kanji, then the old or variant forms in which names are also written.
_VARIANT_KANJI = (
    "高髙 崎﨑嵜㟢碕 吉𠮷 辺邊邉 斉斎齋齊 沢澤 浜濱濵 広廣 国國圀 桜櫻 島嶋嶌嶹 徳德 恵惠 真眞 竜龍 滝瀧 黒黑 瀬瀨 "
    "柳栁 桑桒 船舩 富冨 峰峯 淵渕渊 館舘 条條 寿壽 栄榮 浅淺 関關 蔵藏 鉄鐵 万萬 与與 曽曾 槙槇 桧檜 篭籠 薮藪 "
    "鴎鷗 弥彌 礼禮 学學 宝寶寳 実實 将將 会會 円圓 応應 横橫 渋澁澀 豊豐 静靜 亜亞 衛衞 塩鹽 亀龜 剣劍劒劔釼 "
    "児兒 乗乘 荘莊 伝傳 稲稻 来來 頼賴 楽樂 薫薰 勲勳 顕顯 厳嚴 巌巖 穂穗 緑綠 緒緖 郎郞 青靑 清淸 寛寬 増增 "
    "土圡𡈽 松枩 野埜 杉杦 梅楳 岳嶽 庵菴 灯燈 湾灣 戦戰 遥遙 尭堯 凛凜 晃晄 翠翆 涼凉 熙煕 彦彥 芦蘆 蛍螢 鴬鶯 "
    "壷壺 号號 気氣 図圖 団團 旧舊 内內 権權 当當 対對 摂攝 村邨 "
    "仏佛 両兩 参參 双雙 台臺 声聲 売賣 奥奧 姫姬 尚尙 峡峽 巣巢 帯帶 従從 恒恆 戸戶 拝拜 数數 断斷 昼晝 暁曉 "
    "桟棧 検檢 歩步 歳歲 毎每 浄淨 渓溪 温溫 満滿 為爲 独獨 猟獵 獣獸 発發 県縣 砕碎 禄祿 禅禪 経經 絵繪 継繼 続續 "
    "総總 縄繩 聡聰 芸藝 茎莖 薬藥 虫蟲 蛮蠻 装裝 覚覺 観觀 誉譽 読讀 譲讓 転轉 遅遲 郷鄕 酔醉 鉱鑛 銭錢 鋳鑄 録錄 "
    "鎮鎭 陥陷 険險 随隨 隠隱 霊靈 駅驛 験驗 鶏鷄 麦麥 黄黃 呉吳 悦悅 秋穐龝 岡崗 略畧 群羣"
)
_LOOSE = {
    **{code: code - 0x60 for code in [*range(ord("ァ"), ord("ヶ") + 1), ord("ヽ"), ord("ヾ")]},
    # 霧ヶ峰 and 霧ケ峰.
    **str.maketrans("ヶゖヵゕ", "けけかか"),
    **dict.fromkeys(map(ord, "〜〰∼⁓"), ord("~")),
    **dict.fromkeys([*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)]),
    **{ord(variant): ord(word[0]) for word in _VARIANT_KANJI.split() for variant in word[1:]},
}
# chardet's name for EUC-JP is that of its superset, euc_jis_2004.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "euc_jis_2004", "cp1252")
_WORD = re.compile(rb"[^\x00-\x2f;]+")
_CELL = re.compile(rb'[^,;|"\t\r\n]+')
# A few words can be valid in two encodings. For each that chardet may name: the bytes of a cell that may be in another.
_AMBIGUOUS_CELL = {
    "utf-8": re.compile(
        # Accents or foreign letters with no word around them. 樽 in EUC-JP reads as î, and ﾊｰﾄ寝 in CP932 as ʰĐQ.
        rb"^(?=.*[\xc3-\xdf])(?>[ -@]|(?<=\d)[cm]m|[\xc2-\xdf][\xa1-\xbf])++$"
        rb"|^[\xc6-\xdf][\xa1-\xbf](?>[\xc2-\xdf][\x80-\xbf])++[@-~]$"
        # Nothing but signs. 贈 in EUC-JP reads as £.
        rb"|^(?>\xc2[\xa1-\xbf])++$"
    ),
    "cp932": re.compile(
        # Only such bytes as EUC-JP and accents have. 大砲 reads as ﾂ醉､, and Navío as Nav卲.
        rb"^(?>[ -~\xa0-\xff]|\x8e[\xa1-\xdf])++$"
        # Single quotation marks or dashes among English words.
        rb"|^(?=.*[a-z]{2})(?>[ -~]|[\x80-\xff](?![\x80-\xff]))++$"
    ),
    "euc_jis_2004": re.compile(
        # Half-width katakana or rare kanji as CP932 has them. ｱｲﾃﾑ reads as 渦恥, and 銛 as 苴.
        rb"^(?>[ -~]|[\xa6\xb1-\xdd](?>[\x8e\xa6-\xdf]|\xa5[\xb1-\xdd])++|[\xe0-\xea][\xa1-\xfc])++$"
        # One half-width character. 磁 in CP932 reads as ･.
        rb"|^\x8e[\xa1-\xdf]$"
    ),
    "cp1252": re.compile(
        # A run of accents and signs, or the ƒ with which CP932's katakana begin.
        rb"[\x80-\xff]{3}|\x83"
        # A word that is all pairs of bytes as Japanese has them. 念 in CP932 reads as ”O.
        rb"|(?:^|[ -@]|\d[cm]m)[A-Z]?(?:[\x80-\x9f\xe0-\xef][@-\xff]|[\xa1-\xfe]{2}){1,20}[A-Z]?(?![A-Za-z\x80-\xff])"
    ),
}
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def fold(text: str) -> str:
    """The form in which text is matched, never stored or shown: one width, one case, nothing invisible."""
    text = _CIRCLED_NUMBER.sub(r"(\g<0>)", text.translate(_INVISIBLE))
    pieces = _LONG_RUN_OF_MARKS.split(text)
    return "".join(unicodedata.normalize("NFKC", piece) for piece in pieces).translate(_SIGNS).casefold()


def fold_loosely(text: str) -> str:
    """As `fold`, and also in one kana, with one wave dash and one form of each kanji: how people search.

    Posts and lots store this form, so a change to it needs a migration.
    """
    return fold(text).translate(_LOOSE)


def fold_name(name: str) -> str:
    """What makes two names the same name, whatever their spacing. To find a typed one, use `rules.names.Names`."""
    # One byte sequence is 〜 to EUC-JP and ～ to CP932, so a name changes from one to the other as files are saved.
    return "".join(fold(name).replace("〜", "~").split())


def require_storable(text: str) -> None:
    """PostgreSQL stores no NUL, and UTF-8 has no lone surrogates."""
    if _UNSTORABLE.search(text):
        raise Refusal("unstorable_text", _("The text holds a control character that cannot be saved."))


def decode(data: bytes) -> str:
    """The text of a file, in whichever of `_ENCODINGS` it was saved, with its line ends made `\\n`."""
    # Among English headings and numbers, a few Japanese names would be outvoted. UTF-16, with its NULs, goes whole.
    words = b" ".join(word for word in _WORD.findall(data) if not word.isascii())
    sample = words if words and b"\0" not in data else data
    encoding = chardet.detect(
        sample, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, no_match_encoding=None, compat_names=False
    )["encoding"]
    if encoding is not None and not _may_be_misread(data, encoding):
        with suppress(UnicodeDecodeError):
            return plain_line_ends(data.decode(encoding))
    message = _(
        "This file's encoding cannot be told for certain, or is not UTF-8, UTF-16, Shift_JIS, EUC-JP or Windows-1252. "
        "Save it as UTF-8 with a BOM (“CSV UTF-8” in Excel)."
    )
    raise Refusal("unknown_encoding", message)


def _may_be_misread(data: bytes, encoding: str) -> bool:
    """Whether every cell that is not ASCII could as well be text in another encoding."""
    if encoding not in _AMBIGUOUS_CELL or data.isascii():
        return False
    cells = (cell[0] for cell in _CELL.finditer(data) if not cell[0].isascii())
    return all(map(_AMBIGUOUS_CELL[encoding].search, cells))


def plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
