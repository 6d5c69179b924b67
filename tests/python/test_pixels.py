"""Screenshots: arrays, raw buffers and Pillow images."""
import mmap
import tracemalloc

import numpy as np
import pytest
import waygrid
from PIL import Image
from waygrid import Grid

from support import FLOOR, MINIMAP, clutter, command, facts

WALLS = clutter(37, 11)
RED = (200, 30, 10)
RGB = np.where(WALLS[..., None], RED, RED[::-1]).astype(np.uint8)
GREY = np.where(WALLS, 20, 230).astype(np.uint8)


def in_format(format):
    planes = {"r": RGB[..., 0], "g": RGB[..., 1], "b": RGB[..., 2],
              "a": np.full_like(GREY, 255), "x": np.zeros_like(GREY)}
    return np.dstack([planes[letter] for letter in format])


class Capture:
    """What screen-capture libraries return."""

    def __init__(self, pixels):
        self.__array_interface__ = {"version": 3, "shape": pixels.shape, "typestr": "|u1",
                                    "data": bytearray(pixels.tobytes())}


def walls_of(image, format=None, **options):
    return Grid.from_pixels(image, format, **options).walls()


@pytest.mark.parametrize("format", ["rgb", "bgr", "rgba", "bgra", "rgbx", "bgrx"])
def test_formats_and_layouts(format):
    pixels = in_format(format)
    framed = np.pad(pixels, ((2, 2), (3, 3), (0, 0)))
    for image in (pixels, np.asfortranarray(pixels), framed[2:-2, 3:-3], Capture(pixels),
                  pixels[::-1, ::-1].copy()[::-1, ::-1], pixels[..., ::-1].copy()[..., ::-1],
                  pixels.repeat(2, axis=1)[:, ::2], pixels.astype(">u2") * 256 + 99,
                  pixels.tolist()):
        assert np.array_equal(walls_of(image, format, wall=RED), WALLS)
    assert np.array_equal(walls_of(pixels.swapaxes(0, 1), format, wall=RED, axes="xy"), WALLS.T)


def test_three_channels_of_four():
    assert np.array_equal(walls_of(in_format("bgrx")[..., :3], "bgr", wall=RED), WALLS)
    assert np.array_equal(walls_of(in_format("bgrx")[..., 2::-1], "rgb", wall=RED), WALLS)


def test_grey():
    for image in GREY, GREY[..., None], ~WALLS:
        assert np.array_equal(walls_of(image), WALLS)
    assert np.array_equal(walls_of(GREY, floor=[229, 230, 231]), WALLS)
    alpha = np.dstack([GREY, GREY])
    assert np.array_equal(walls_of(alpha, "grey-alpha", wall="transparent"), WALLS)


@pytest.mark.parametrize("rule", [
    "C81E0A", "#c8200a-000200", 0xC81E0A, RED, list(RED), np.array(RED, "u1"), [(1, 2, 3), RED],
    ["010203", 0xC81E0A], "010203|c81e0a", {RED}, np.array([RED, (0, 0, 0)]),
], ids=repr)
def test_colour_rules(rule):
    assert np.array_equal(walls_of(RGB, "rgb", wall=rule), WALLS)
    assert np.array_equal(walls_of(RGB, "rgb", floor=rule, bgr=True), WALLS)
    assert np.array_equal(Grid.from_pixels(RGB, "rgb", fog=rule).unknown(), WALLS)
    weights = Grid.from_pixels(RGB, "rgb", terrain=[(rule, 3)]).weights()
    assert np.array_equal(weights == 3, WALLS)


@pytest.mark.parametrize("wrap", [bytes, bytearray, memoryview])
def test_raw_buffers(wrap):
    rows = np.pad(in_format("bgr").reshape(11, -1), ((0, 0), (0, 5)))
    size = {"width": 37, "height": 11, "wall": RED}
    for data, stride in ((in_format("bgr").tobytes(), None), (rows.tobytes(), 116),
                         (rows.tobytes()[:-5], 116), (rows[::-1].tobytes(), -116)):
        assert np.array_equal(walls_of(wrap(data), "bgr", stride=stride, **size), WALLS)
    with pytest.raises(ValueError, match="take 1276 bytes, not 1270"):
        walls_of(wrap(rows.tobytes()[:-6]), "bgr", stride=116, **size)
    with pytest.raises(ValueError, match="take 1221 bytes, not 1276"):
        walls_of(wrap(rows.tobytes()), "bgr", **size)
    with pytest.raises(ValueError, match="a row of 37 pixels takes 111 bytes"):
        walls_of(wrap(rows.tobytes()), "bgr", stride=110, **size)


def test_lent_memory_can_be_closed_or_resized():
    shared, growing = mmap.mmap(-1, GREY.size), bytearray(GREY.tobytes())
    shared.write(GREY.tobytes())
    grids = [Grid.from_pixels(data, "grey", width=37, height=11) for data in (shared, growing)]
    shared.close()
    growing.clear()
    for grid in grids:
        assert np.array_equal(grid.draw(), Grid(walls=WALLS).draw())


@pytest.mark.parametrize("format, make", [
    ("bgr", lambda screen: screen[..., :3].copy()),
    ("bgra", lambda screen: screen),
    ("bgrx", Capture),
    ("bgr", lambda screen: screen[::-1, 100:, :3]),
    ("rgb", lambda screen: screen[..., 2::-1]),
    ("grey", lambda screen: screen[..., 1]),
], ids=["opencv", "bgra", "capture", "slice", "channels reversed", "one channel"])
def test_read_in_place(format, make):
    image = make(np.full((600, 800, 4), 255, np.uint8))
    tracemalloc.start()
    grid = Grid.from_pixels(image, format)
    grid.load(image)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert most < 50_000  # a copy of one channel takes 420,000
    assert not grid.walls().any()


@pytest.mark.parametrize("mode", ["1", "L", "LA", "La", "P", "PA", "RGB", "RGBA", "RGBa", "RGBX",
                                  "CMYK", "YCbCr", "HSV", "I", "F"])
def test_pillow_modes(mode):
    image = Image.fromarray(np.where(WALLS, 0, 255).astype(np.uint8))
    for step in {"La": ["LA"], "RGBa": ["RGBA"], "PA": ["P"], "HSV": ["RGB"]}.get(mode, []):
        image = image.convert(step)
    assert np.array_equal(walls_of(image.convert(mode)), WALLS)


@pytest.mark.parametrize("mode, dtype", [("I;16", "<u2"), ("I;16B", ">u2"), ("I", "=i4")])
def test_pillow_sixteen_bits(mode, dtype):
    image = Image.frombytes(mode, (37, 11), (GREY.astype(int) * 256 + 200).astype(dtype).tobytes())
    assert np.array_equal(walls_of(image, wall=20), WALLS)


@pytest.mark.parametrize("mode, clear", [("L", 20), ("P", 20), ("RGB", (20, 20, 20))])
def test_pillow_agrees_with_the_file(mode, clear):
    Image.fromarray(GREY).convert(mode).save("map.png", transparency=clear)
    with Image.open("map.png") as image:
        assert np.array_equal(walls_of(image, wall="transparent"), WALLS)
    assert np.array_equal(Grid.from_file("map.png", wall="transparent").walls(), WALLS)


def test_capture_whose_alpha_is_zero():
    with pytest.warns(UserWarning, match="use format='bgrx'") as caught:
        assert not walls_of(in_format("bgrx"), "bgra", wall=RED).any()
    assert caught[0].filename == __file__
    image = Image.fromarray(in_format("rgbx"))
    assert np.array_equal(walls_of(image, "rgbx", wall=RED), WALLS)


def test_load_reads_as_the_first_frame_was_read():
    grid = Grid.from_pixels(bytes(37 * 11 * 4), "bgrx", width=37, height=11, wall=RED, left=9)
    swapped = in_format("rgbx")
    for frame, format, expected in ((in_format("bgrx").tobytes(), None, WALLS),
                                    (swapped, None, ~WALLS), (swapped, "rgbx", WALLS),
                                    (Image.fromarray(swapped), None, WALLS),
                                    (Image.fromarray(RGB[..., ::-1]), None, ~WALLS)):
        grid.load(frame, format)
        assert np.array_equal(grid.walls(), expected)


def test_load_takes_an_array_after_raw_bytes_or_pillow():
    grid = Grid.from_pixels(Image.new("RGB", (37, 11)), wall=RED)
    grid.load(in_format("bgr"), "bgr")
    assert np.array_equal(grid.walls(), WALLS)
    with pytest.raises(ValueError, match="the new frame is 5x11, but the grid was made from one"):
        grid.load(RGB[:, :5], "rgb")


def test_navigate():
    reading, ends = {"floor": FLOOR, "despeckle": 40}, ((22, 40), (297, 168))
    expected = Grid.from_file(MINIMAP, **reading).path(*ends, clearance=3, points="smooth")
    assert expected
    with Image.open(MINIMAP) as screen:
        bgr = np.array(screen.convert("RGB"))[..., ::-1].copy()
        for image, format in (screen, None), (MINIMAP, None), (str(MINIMAP), None), (bgr, "bgr"):
            route = waygrid.navigate(image, *ends, format=format, clearance=3, **reading)
            assert facts(route) == facts(expected)
    moved = waygrid.navigate(bgr, (1022, -60), (1297, 68), format="bgr", left=1000, top=-100,
                             clearance=3, **reading)
    assert np.array_equal(moved.points, expected.points + (1000, -100))


def test_a_miss_names_the_colour():
    route = waygrid.navigate(RGB, (0, 0), (1, 0), format="rgb", floor=RED)
    assert "the start 0,0 is on a wall (colour 0x0A1EC8)" in route.explain()


def test_colors():
    found = waygrid.colors(RGB, "rgb")
    assert [color.rgb for color in found] == [0x0A1EC8, 0xC81E0A]
    assert found[1].share == pytest.approx(WALLS.mean())
    assert np.array_equal(walls_of(RGB, "rgb", wall=found[1].rule), WALLS)
    assert repr(found[0]).startswith("Color(rgb=0x0A1EC8, share=0.7")
    assert waygrid.colors(RGB, "rgb", count=1) == found[:1]
    assert waygrid.colors(RGB, "rgb", rect=(0, 0, 2, 2))[0].share == 1
    assert waygrid.colors(RGB, "rgb", circle=(1, 1, 1), bgr=True)[0].rule.startswith("0xC81E0A")


@pytest.mark.native
def test_colors_agree_with_the_command():
    assert waygrid.colors(MINIMAP, at=(40, 45))[0].rule in command("colors", MINIMAP, "--at",
                                                                   "40,45")
