"""The demo's board, pictures, house rules, notices and webhooks."""

from dataclasses import replace
from datetime import timedelta
from io import BytesIO

from django.urls import reverse
from django.utils import timezone
from PIL import Image, ImageDraw

from administration.absence import come_back, declare_leave
from administration.house_rules import change_house_rules
from campaign.images import CleanImage, clean_image
from campaign.members import view_as
from campaign.writing import Caller
from fleet import catalog, catalog_import, formulas
from fleet.catalog_files import read_catalog_file
from fleet.fleets import set_flag, set_portrait
from forum.drafts import save_draft
from forum.editing import change_post
from forum.kinds import ANNOUNCEMENT, REFERENCE, TALK, TAVERN, ThreadKind
from forum.models import Thread
from forum.moderation import hide_post, reveal_secret
from forum.posts import post_comment
from forum.publishing import Upload
from forum.rights import revealable, voices_of
from forum.rolls import rotate_seed
from forum.threads import lock_thread, pin_thread, start_thread
from logbook.handover import hand_over_voyage, keep_voyage_notes
from market.shop import recruit
from notify.models import Format
from notify.webhooks import Setup, create_webhook, ping
from operations.demo.cast import Seat
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind, Stat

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
_NAVY, _RED, _GOLD, _CREAM, _SKIN = "#1b3049", "#b93a26", "#e9bb45", "#fbf6e9", "#f0cfae"
# Pictures are drawn at twice the size that is kept, which smooths the edges.
_KEPT_SIDE = 240


def _start(seat: Seat, kind: ThreadKind, title: str, text: str) -> Thread:
    return Thread.objects.get(pk=start_thread(seat.call, kind.name, title, text).data["thread_id"])


def fill_the_board(master: Seat, player1: Seat, player2: Seat, player3: Seat) -> None:
    welcome = "ようこそ。裁定は**毎晩22時ごろ**にまとめて返します。\n\n長く留守にするときは、ひとこと知らせてください。"
    news = _start(master, ANNOUNCEMENT, "はじめにお読みください", welcome)
    pin_thread(master.call, news)
    lock_thread(master.call, news)

    gazetteer = _start(player1, REFERENCE, "霧笛海域の地誌", GAZETTEER)
    post_comment(player3.call, gazetteer, ">>1 真珠礁の南にも小島があったはずです。次の航海で確かめます。")

    talk = _start(player2, TALK, "質問と相談", "撤退は、戦闘の途中でも宣言できますか？")
    post_comment(master.call, talk, ">>1 できます。敵が追ってくるかどうかは、こちらで裁定します。")
    post_comment(
        replace(master.call, by_bot=True), talk, "記録係より：裁定を待っている宣言は、毎朝ここでお知らせします。"
    )

    scene = "｜錨亭《いかりてい》の扉を押すと、潮と麦酒の匂いがした。奥の卓では、今夜も｜賽《さい》が鳴っている。"
    tavern = _start(master, TAVERN, "酒場「錨亭」", scene)
    post_comment(player2.call, tavern, "「出目の低いほうが一杯おごる。乗るやつは？」 [[2D6]]")
    post_comment(player3.call, tavern, ">>2 「乗った。｜海神《わだつみ》よ、ご照覧あれ」 [[2D6]]")
    post_comment(master.call, tavern, "亭主は>>2と>>3の賽を横目に、黙って杯を磨いている。 [[S1D100]]")
    rotate_seed(master.call, tavern)
    post_comment(player1.call, tavern, "「霧の向こうの島の話なら、一杯で売るよ」 今夜の聞き込みは [[1D6]]")


def confer_in_private(master: Seat, master2: Seat) -> None:
    plan = "来月、北の海域に幽霊船を出そうと思います。プレイヤーには、まだ伏せておいてください。"
    thread = start_thread(master.call, TALK.name, "舞台裏の打ち合わせ", plan, for_masters=True).post.thread
    post_comment(master2.call, thread, ">>1 賛成です。噂は酒場から流しましょう。現れるまでの日数は [[2D6]]")


def hold_an_auction(master: Seat, player1: Seat, player2: Seat, player3: Seat) -> None:
    """Play a thread with a voice, a picture, a secret, an edit, a whisper, a hidden post and a draft."""
    thread = _start(master, TAVERN, "宝の地図の競り", "今夜の酒場では、古い地図が一枚競りに出ている。")
    pitch = "さあ、｜髑髏島《どくろじま》の地図だよ。**本物**だとも。[secret]地図は昨夜、店主が自分で描いた。[/secret]"
    chart = Upload(clean_image(_chart()), "島の輪郭と、赤いバツ印が描かれた古い地図")
    offer = post_comment(master.call, thread, pitch, voice="酒場の店主", pictures=[chart]).post

    leader = voices_of(player1.member)[0]
    doubt = f">>{offer.number}\n> **本物**だとも。\n少し見せてもらえますか。[[2D6>=7 目利き]]"
    looked = post_comment(player1.call, thread, doubt, voice=leader).post
    change_post(player1.call, looked, doubt.replace("少し見せてもらえますか。", "インクがまだ湿っていませんか。"))
    post_comment(player2.call, thread, "ここは組んで値を下げないか。", readers=[player3.member])
    stray = post_comment(player2.call, thread, "来週の集合は駅の改札前で。").post
    hide_post(master.call, stray, "別の集まりの連絡のようなので、隠しておきます。")
    reveal_secret(master.call, offer, revealable(master.member, offer).get())

    place = f"{reverse('comment', args=[thread.pk])}#comment_text"
    draft = "偽物でも、額に入れれば船室の飾りには"
    page = thread.get_absolute_url()
    save_draft(player3.member.user, "demo", place, {"text": [draft]}, text=draft, page=page, title=thread.title)


def _chart() -> bytes:
    image, encoded = Image.new("RGB", (480, 260), "#e8d7a8"), BytesIO()
    draw = ImageDraw.Draw(image)
    coast = [(90, 140), (130, 70), (230, 45), (300, 80), (390, 75), (405, 160), (320, 215), (240, 175), (150, 205)]
    draw.polygon(coast, fill="#cdb877", outline="#5b4420", width=3)
    for stroke in ((300, 120, 330, 150), (330, 120, 300, 150)):
        draw.line(stroke, fill="#ac3220", width=6)
    image.save(encoded, "PNG")
    return encoded.getvalue()


def set_flags_and_portraits(player1: Seat, player2: Seat, player3: Seat) -> None:
    """Give each leader a portrait, and two of the fleets a flag. The other keeps its signal flag."""
    set_flag(player1.call, player1.fleet, _sunrise())
    set_flag(player3.call, player3.fleet, _moon())
    set_portrait(player1.call, player1.fleet, _captain(sky="#f3d9a4", coat=_RED, hair="#7a3420"))
    set_portrait(player2.call, player2.fleet, _captain(sky="#b9c7cf", coat="#30343a", hair="#22252a", beard=True))
    set_portrait(player3.call, player3.fleet, _captain(sky="#cfe3e6", coat="#1f6a94", hair="#2b2f4a"))


def _sunrise() -> CleanImage:
    image = Image.new("RGB", (480, 320), _CREAM)
    pen = ImageDraw.Draw(image)
    pen.ellipse((140, 70, 340, 270), _RED)
    pen.rectangle((0, 205, 480, 320), _NAVY)
    for top, reach in ((225, 90), (255, 60), (285, 30)):
        pen.rounded_rectangle((240 - reach, top, 240 + reach, top + 12), 6, _GOLD)
    return _uploaded(image)


def _moon() -> CleanImage:
    image = Image.new("RGB", (480, 320), _NAVY)
    pen = ImageDraw.Draw(image)
    pen.ellipse((150, 35, 330, 215), _GOLD)
    pen.ellipse((205, 20, 365, 180), _NAVY)
    for left in range(0, 480, 80):
        pen.arc((left, 205, left + 80, 285), 0, 180, _CREAM, 12)
    return _uploaded(image)


def _captain(*, sky: str, coat: str, hair: str, beard: bool = False) -> CleanImage:
    image = Image.new("RGB", (384, 480), sky)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((96, 130, 288, 260 if beard else 360), 70, hair)
    pen.ellipse((30, 340, 354, 640), coat)
    pen.polygon([(150, 340), (234, 340), (192, 440)], _CREAM)
    pen.ellipse((116, 140, 268, 335), _SKIN)
    if beard:
        pen.chord((112, 180, 272, 360), 0, 180, hair)
    for eye in (160, 224):
        pen.ellipse((eye - 8, 222, eye + 8, 244), _NAVY)
    pen.arc((168, 268, 216, 302), 20, 160, _RED, 6)
    pen.ellipse((84, 80, 300, 170), _CREAM)
    pen.rounded_rectangle((108, 145, 276, 192), 16, _NAVY)
    pen.ellipse((174, 112, 210, 148), _GOLD)
    return _uploaded(image)


def _uploaded(image: Image.Image) -> CleanImage:
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return clean_image(file.getvalue(), longest_side=_KEPT_SIDE)


def change_rules_and_catalog(master: Seat, master2: Seat) -> None:
    reason = "霧の海域は人手が要るので、これから旗揚げする船団の予備人員を増やします。"
    change_house_rules(master.call, spare_people=30, reason=reason)
    formulas.add_formula(master2.call, "操船判定", [Stat.WIT, Stat.CRAFT])
    whistle = master.entry("号笛")
    foggy = replace(
        whistle.spec, price=whistle.price + 2, description="霧の中では命綱。このところ品薄で、値が上がった。"
    )
    catalog.change_catalog_entry(master.call, whistle, foggy)
    lamp = ItemSpec("霧中灯", Kind.EQUIPMENT, 9, intel=1, description="黄色い光が、霧を三間だけ押し返す。")
    catalog.add_catalog_entry(master2.call, lamp)
    pasted = "| 名称 | 種別 | 価格 | 備考 |\n|---|---|---|---|\n| 霧笛の欠片 | 宝 | 18 | 風が通ると、かすかに鳴る。 |"
    catalog_import.import_catalog(master2.call, read_catalog_file(pasted))


def recruit_for_absent_player(master: Seat, player: Seat) -> None:
    last_day = timezone.localdate() + timedelta(days=3)
    declare_leave(player.call, last_day, note="留守のあいだに、水夫を二人雇っておいてください。")
    recruit(Caller(view_as(master.member, player.member)), player.fleet, 2)
    come_back(player.call)


def hand_voyage_over_and_back(former: Seat, master: Seat, player: Seat) -> None:
    hand_over_voyage(former.call, player.voyage, former.member)
    notes = "霧笛の正体は、岩穴を抜ける引き潮の風。まだ明かさない。\n撤退を宣言されたら、笛をもう一度だけ鳴らす。"
    keep_voyage_notes(former.call, player.voyage, notes)
    hand_over_voyage(former.call, player.voyage, master.member)


def mention_and_go_on_leave(master2: Seat, player1: Seat, player3: Seat) -> None:
    post_comment(player3.call, player1.fleet.port_thread, "@かもめ 戻ったら、霧笛の話を聞かせてください。")
    last_day = timezone.localdate() + timedelta(days=5)
    declare_leave(master2.call, last_day, note="渡りの季節です。返事が遅れます。")


def add_webhooks(master: Seat, player1: Seat) -> None:
    channel = Setup("https://discord.example/api/webhooks/1/demo", Format.DISCORD, "見張り台", kinds=["voyage.*"])
    ping(player1.call, create_webhook(player1.call, channel))
    ping(master.call, create_webhook(master.call, Setup("https://bot.example/voyage", name="記録係", turns=False)))
