"""One evening in the tavern, with every way of writing in it."""

from io import BytesIO

from django.urls import reverse
from PIL import Image, ImageDraw

from campaign.images import clean_image
from fleetvoyage.demo.cast import Seat
from forum.kinds import TAVERN
from forum.models import Thread
from forum.selectors.rights import revealable, voices_of
from forum.services.attachments import Upload
from forum.services.drafts import save_draft
from forum.services.edits import edit_post
from forum.services.posts import comment
from forum.services.removals import hide_post
from forum.services.reveals import reveal
from forum.services.threads import start_thread


def an_evening_ashore(master: Seat, player1: Seat, player2: Seat, player3: Seat) -> None:
    started = start_thread(master.call, TAVERN.name, "宝の地図の競り", "今夜の酒場では、古い地図が一枚競りに出ている。")
    thread = Thread.objects.get(pk=started.data["thread_id"])
    pitch = "さあ、｜髑髏島《どくろじま》の地図だよ。**本物**だとも。[secret]地図は昨夜、店主が自分で描いた。[/secret]"
    chart = Upload(clean_image(_chart()), "島の輪郭と、赤いバツ印が描かれた古い地図")
    offer = comment(master.call, thread, pitch, voice="酒場の店主", pictures=[chart]).post

    leader = voices_of(player1.member)[0]
    doubt = f">>{offer.number}\n> **本物**だとも。\n少し見せてもらえますか。[[2D6>=7 目利き]]"
    looked = comment(player1.call, thread, doubt, voice=leader).post
    edit_post(player1.call, looked, doubt.replace("少し見せてもらえますか。", "インクがまだ湿っていませんか。"))
    comment(player2.call, thread, "ここは組んで値を下げないか。", readers=[player3.member])
    stray = comment(player2.call, thread, "来週の集合は駅の改札前で。").post
    hide_post(master.call, stray, "別の集まりの連絡のようなので、隠しておきます。")
    reveal(master.call, offer, revealable(master.member, offer).get())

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
