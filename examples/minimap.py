#!/usr/bin/python3
"""Paints minimap.png, the picture of the demo and the playground. Needs Pillow."""
import math
import random
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter

Color = tuple[int, int, int]
Point = tuple[int, int]

SIZE = (320, 200)
ROCK, MASONRY, FLOOR, PLANK = (34, 40, 52), (104, 88, 72), (216, 196, 154), (204, 174, 128)
WATER, SHALLOWS, FOG = (52, 116, 176), (126, 186, 206), (112, 116, 132)
INK, GOLD, RED, BLUE = (112, 84, 52), (190, 124, 20), (176, 44, 44), (36, 92, 200)

# Rows are separated by spaces.
LETTERS = {
    "A": ".##. #..# #### #..# #..#", "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###", "E": "#### #... ###. #... ####",
    "G": ".### #... #.## #..# .###", "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###", "L": "#.. #.. #.. #.. ###",
    "O": ".##. #..# #..# #..# .##.", "P": "###. #..# ###. #... #...",
    "R": "###. #..# ###. #.#. #..#", "T": "### .#. .#. .#. .#.",
    "U": "#..# #..# #..# #..# .##.", "V": "#...# #...# .#.#. .#.#. ..#..",
    "Y": "#.# #.# .#. .#. .#.",
}
ARROW = "##..... .####.. ..##### .####.. ##....."
CHEST = ".#####. ####### #..#..# ####### #######"
SKULL = ".#####. ####### #..#..# ####### .#####. .#.#.#."
KEY = "###..... #.###### ###..#.#"
STAIRS = ".....## ...#### .###### #######"


def new_mask() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    mask = Image.new("L", SIZE)
    return mask, ImageDraw.Draw(mask)


def blob(pen: ImageDraw.ImageDraw, x: int, y: int, wide: int, high: int, fill: int = 255) -> None:
    """An ellipse with a wavy edge."""
    outline = []
    for degree in range(0, 360, 4):
        turn = math.radians(degree)
        wave = 1 + 0.09 * math.sin(3 * turn + x) + 0.06 * math.sin(7 * turn + y)
        outline.append((x + wide * wave * math.cos(turn), y + high * wave * math.sin(turn)))
    pen.polygon(outline, fill)


def dig() -> Image.Image:
    """All that is not rock."""
    mask, pen = new_mask()
    rooms = [(12, 18, 60, 60), (84, 12, 168, 70), (192, 12, 262, 56), (242, 138, 306, 188)]
    corridors = [(60, 46, 84, 54), (168, 20, 192, 28), (262, 30, 310, 38), (146, 70, 154, 86),
                 (100, 78, 154, 86), (100, 86, 108, 110), (22, 60, 30, 106), (36, 150, 44, 182),
                 (36, 174, 100, 182), (92, 160, 100, 182), (226, 56, 228, 104),
                 (222, 108, 288, 116), (280, 80, 288, 138), (276, 38, 284, 84)]
    for box in rooms + corridors:
        pen.rectangle(box, 255)
    pen.ellipse((10, 96, 68, 154), 255)
    for cave in [(116, 134, 36, 34), (160, 146, 44, 38), (204, 124, 28, 30)]:
        blob(pen, *cave)
    blob(pen, 116, 134, 11, 9, 0)
    blob(pen, 205, 128, 8, 9, 0)
    for x in range(98, 160, 17):
        for y in (23, 53):
            pen.rectangle((x, y, x + 6, y + 6), 0)
    for x in range(204, 256, 14):
        pen.rectangle((x, 30, x + 3, 47), 0)
    pen.rectangle((33, 121, 45, 135), 0)
    pen.rectangle((262, 153, 306, 156), 0)
    return mask


def river() -> Image.Image:
    mask, pen = new_mask()
    for y in range(96, 200):
        x, half = 166 - (y - 96) * 0.12 + 7 * math.sin(y / 11), 7 + 2 * math.sin(y / 7)
        pen.line((x - half, y, x + half, y), 255)
    blob(pen, 164, 124, 17, 15)
    return mask


def speckled(color: Color, spread: int, grain: int) -> Image.Image:
    """A colour that varies a little from tile to tile, as a game's does."""
    dice = random.Random(grain)
    tiles = Image.new("RGB", (SIZE[0] // grain, SIZE[1] // grain))
    for y in range(tiles.height):
        for x in range(tiles.width):
            shift = spread * (int(dice.random() * 3) - 1)
            tiles.putpixel((x, y), (color[0] + shift, color[1] + shift, color[2] + shift))
    return tiles.resize(SIZE, Image.Resampling.NEAREST)


def stamp(picture: Image.Image, sprite: str, at: Point, color: Color) -> None:
    for down, row in enumerate(sprite.split()):
        for across, mark in enumerate(row):
            if mark == "#":
                picture.putpixel((at[0] + across, at[1] + down), color)


def write(picture: Image.Image, text: str, x: int, y: int) -> None:
    for letter in text:
        stamp(picture, LETTERS[letter], (x, y), INK)
        x += LETTERS[letter].index(" ") + 1


def paint() -> Image.Image:
    dug, water = dig(), river()
    picture = speckled(ROCK, 2, 8)
    picture.paste(MASONRY, mask=dug.filter(ImageFilter.MaxFilter(5)))
    picture.paste(speckled(FLOOR, 3, 4), mask=dug)
    picture.paste(SHALLOWS, mask=ImageChops.darker(dug, water.filter(ImageFilter.MaxFilter(5))))
    picture.paste(speckled(WATER, 5, 2), mask=ImageChops.darker(dug, water))

    pen = ImageDraw.Draw(picture)
    pen.rectangle((145, 157, 174, 168), MASONRY)
    pen.rectangle((144, 158, 175, 167), FLOOR)
    for x in range(145, 175, 3):
        pen.rectangle((x, 158, x + 1, 167), PLANK)

    fog, fog_pen = new_mask()
    for cloud in [(300, 30, 26, 34), (292, 66, 30, 24), (318, 60, 20, 50), (310, 4, 26, 16)]:
        blob(fog_pen, *cloud)
    picture.paste(speckled(FOG, 3, 5), mask=fog)

    for text, x, y in [("GATE", 27, 23), ("HALL", 117, 39), ("LIBRARY", 212, 17),
                       ("CRYPT", 28, 108), ("GROTTO", 104, 152), ("VAULT", 274, 180)]:
        write(picture, text, x, y)
    for sprite, at, color in [(ARROW, (19, 38), BLUE), (CHEST, (294, 166), GOLD),
                              (SKULL, (50, 134), RED), (SKULL, (184, 146), RED),
                              (KEY, (251, 17), GOLD), (STAIRS, (18, 128), INK)]:
        stamp(picture, sprite, at, color)
    return picture


if __name__ == "__main__":
    paint().save(Path(__file__).with_suffix(".png"), optimize=True)
