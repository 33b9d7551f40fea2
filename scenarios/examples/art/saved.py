#!/usr/bin/env python3
"""Makes the lab's JPEG, WebP and Aseprite files, with other encoders than Gullin's own. It needs Pillow."""

import struct
import zlib
from pathlib import Path

from PIL import Image

FOLDER = Path(__file__).parents[2] / "lab/assets/saved"
RED, GREEN, BLUE, YELLOW = "#e04a3c", "#74b856", "#3f8fd4", "#f4cd4a"


def card(width, height):
    image = Image.new("RGBA", (width, height))
    for number, colour in enumerate([RED, GREEN, BLUE, YELLOW]):
        left, top = number % 2 * width // 2, number // 2 * height // 2
        image.paste(colour, (left, top, left + width // 2, top + height // 2))
    return image


def photos():
    """Each shows the test card, 64 by 32. A turned one is stored on its side, with EXIF orientation 6."""
    upright, exif = card(64, 32).convert("RGB"), Image.Exif()
    exif[0x0112] = 6
    turned = upright.transpose(Image.Transpose.ROTATE_90)
    upright.save(FOLDER / "progressive.jpeg", quality=98, progressive=True)
    upright.convert("CMYK").save(FOLDER / "cmyk.jpg", quality=98, optimize=True)
    upright.convert("L").save(FOLDER / "grey.jpg", quality=98, optimize=True)
    turned.save(FOLDER / "turned.jpg", quality=98, optimize=True, exif=exif)
    turned.save(FOLDER / "turned.webp", quality=98, exif=exif)
    holed = card(64, 32)
    holed.paste((0, 0, 0, 0), (32, 16, 64, 32))
    holed.save(FOLDER / "lossless.webp", lossless=True)


def block(content):
    return struct.pack("<I", len(content) + 4) + content


def chunk(kind, content):
    return block(struct.pack("<H", kind) + content)


def string(text):
    return struct.pack("<H", len(text)) + text.encode()


def aseprite(name, frames, extras):
    """`frames` lists images with their milliseconds. `extras` are more chunks for the first."""
    size, body = frames[0][0].size, b""
    for image, milliseconds in frames:
        chunks = [] if body else [chunk(0x2004, struct.pack("<6HB3x", 1, 0, 0, 0, 0, 0, 255) + string("Art")), *extras]
        chunks.append(chunk(0x2005, struct.pack("<HhhBHh5xHH", 0, 0, 0, 255, 2, 0, *size) + zlib.compress(image.tobytes())))
        body += block(struct.pack("<4HI", 0xF1FA, len(chunks), milliseconds, 0, len(chunks)) + b"".join(chunks))
    header = struct.pack("<5HI", 0xA5E0, len(frames), *size, 32, 1).ljust(124, b"\0")
    (FOLDER / name).write_bytes(block(header + body))


def lamp():
    """Red for 100 ms, green for 300 and blue for 200, with a tag for each way of playing them."""
    tags = [("forward", 0, 0), ("reverse", 1, 0), ("bounce", 2, 0), ("once", 0, 1)]
    packed = b"".join(struct.pack("<HHBH10x", 0, 2, direction, repeat) + string(name) for name, direction, repeat in tags)
    frames = [(Image.new("RGBA", (8, 8), colour), time) for colour, time in [(RED, 100), (GREEN, 300), (BLUE, 200)]]
    aseprite("lamp.aseprite", frames, [chunk(0x2018, struct.pack("<H8x", len(tags)) + packed)])


def panel():
    """On a red canvas, the slice `box`: a blue square in a yellow border of 2 at the sides and 4 above and below."""
    image = Image.new("RGBA", (16, 16), RED)
    image.paste(YELLOW, (2, 2, 14, 14))
    image.paste(BLUE, (4, 6, 12, 10))
    key = struct.pack("<9I", 0, 2, 2, 12, 12, 2, 4, 8, 4)
    aseprite("panel.ase", [(image, 100)], [chunk(0x2022, struct.pack("<3I", 1, 1, 0) + string("box") + key)])


photos()
lamp()
panel()
