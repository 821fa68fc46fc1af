"""Draw the app's icons in static/icons/ from static/compass.svg. Run it after changing the compass."""

from pathlib import Path

import pyvips

STATIC = Path(__file__).parent.parent / "static"
NIGHT = [0x14, 0x29, 0x3D]


def compass(size: int) -> pyvips.Image:
    return pyvips.Image.thumbnail(str(STATIC / "compass.svg"), size)


def on_night(size: int, share: float) -> pyvips.Image:
    """The compass on a full square, for a system that cuts out its own shape."""
    return compass(round(size * share)).flatten(background=NIGHT).gravity("centre", size, size, background=NIGHT)


def silhouette(size: int) -> pyvips.Image:
    """The needles in white. Android's status bar uses only an icon's transparency."""
    needles = compass(size).flatten(background=NIGHT)[0] > 0x80
    return needles.new_from_image([255, 255, 255]).bandjoin(needles).copy(interpretation="srgb")


if __name__ == "__main__":
    icons = {
        "192": compass(192),
        "512": compass(512),
        # A mask may cut off all but a circle of 80%.
        "maskable": on_night(512, 0.8),
        "apple-touch": on_night(180, 0.9),
        "badge": silhouette(96),
    }
    (STATIC / "icons").mkdir(exist_ok=True)
    for name, icon in icons.items():
        icon.pngsave(str(STATIC / "icons" / f"{name}.png"), compression=9, keep="none")
