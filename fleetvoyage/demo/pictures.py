"""Flags and portraits for the demo, drawn here so that it ships no image files."""

from io import BytesIO

from PIL import Image, ImageDraw

from campaign.images import CleanImage, clean_image
from fleet.services.pictures import set_flag, set_portrait
from fleetvoyage.demo.cast import Seat

_NAVY, _RED, _GOLD, _CREAM, _SKIN = "#1b3049", "#b93a26", "#e9bb45", "#fbf6e9", "#f0cfae"
# Drawn at twice the size that is kept, which smooths the edges.
_KEPT_SIDE = 240


def dress_fleets(player1: Seat, player2: Seat, player3: Seat) -> None:
    """The second fleet keeps its signal flag."""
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
