"""Image files, sound and hostile, made on the spot."""

import struct
import zlib
from io import BytesIO

from PIL import Image

RED, BLUE = (200, 0, 0), (0, 0, 200)


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(kind="PNG", size=(60, 40), colour=RED, **options):
    return saved(Image.new("RGB", size, colour), kind, **options)


def png_claiming(width, height):
    """A few bytes whose header promises any size."""
    sound = plain()
    header = b"IHDR" + struct.pack(">II", width, height) + sound[24:29]
    return sound[:12] + header + struct.pack(">I", zlib.crc32(header)) + sound[33:]
