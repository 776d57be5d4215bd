"""Quick pictures of boxes and words, for the cards and charts that players ask for most.

A byte a pixel packs several times faster than three, and each word is set only once.
"""

from __future__ import annotations

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from solver.common.pictures import BACKGROUND, FAINT_INK, INK, PALETTE, PANEL, font, image_png

if TYPE_CHECKING:
    from PIL.Image import Image

_COLOURS = (BACKGROUND, PANEL, INK, FAINT_INK, *PALETTE)
# Each colour has this many steps up from the background, for the edges of letters.
_SHADES = 16


class Canvas:
    """It takes the colours of `pictures`. Words must stand on the background."""

    def __init__(self, width: int, height: int) -> None:
        from PIL import Image

        self._image = Image.new("P", (width, height))
        self._image.putpalette(_palette())

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        corners = round(left), round(top), round(right), round(bottom)
        self._image.paste(_darkest(colour) + _SHADES - 1, corners)

    def write(
        self,
        at: tuple[float, float],
        text: str,
        size: int,
        colour: str = INK,
        *,
        bold: bool = False,
        anchor: str = "la",
    ) -> None:
        """`anchor` is Pillow's: l, m or r across, then a for the top or m for the middle."""
        shades, shape, (left, top) = _set(text, size, colour, bold, anchor)
        self._image.paste(shades, (round(at[0]) + left, round(at[1]) + top), shape)

    def png(self) -> bytes:
        return image_png(self._image)


def _darkest(colour: str) -> int:
    return _COLOURS.index(colour) * _SHADES


@cache
def _palette() -> list[int]:
    from PIL.ImageColor import getrgb

    return [
        round(dark + (full - dark) * shade / (_SHADES - 1))
        for colour in _COLOURS
        for shade in range(_SHADES)
        for dark, full in zip(getrgb(BACKGROUND), getrgb(colour), strict=True)
    ]


@lru_cache(maxsize=1000)
def _set(
    text: str, size: int, colour: str, bold: bool, anchor: str
) -> tuple[Image, Image, tuple[int, int]]:
    """The words' shades, their outline, and where their corner lies from the anchor."""
    from PIL import Image, ImageDraw

    face = font(size, bold=bold)
    left, top, right, bottom = map(round, face.getbbox(text, anchor=anchor))
    ink = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(ink).text((-left, -top), text, 255, face, anchor)
    shades = ink.point([_darkest(colour) + level * _SHADES // 256 for level in range(256)])
    shape = ink.point([255 if level else 0 for level in range(256)], "1")
    return Image.frombytes("P", ink.size, shades.tobytes()), shape, (left, top)
