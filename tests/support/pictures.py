"""Look at what a picture shows."""

from contextlib import contextmanager
from io import BytesIO
from unittest.mock import patch

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image, ImageColor, ImageDraw

from solver.common import canvas


def pixels(png, colour):
    """Where the picture has this colour: an array of booleans by row and column."""
    image = np.asarray(Image.open(BytesIO(png)).convert("RGB"))
    return (image == ImageColor.getrgb(colour)).all(axis=2)


def area(png, colour):
    return int(pixels(png, colour).sum())


@contextmanager
def writing():
    """A list of the texts that Pillow or matplotlib draws in this process during the block."""
    texts = []
    by_pillow, by_matplotlib = ImageDraw.ImageDraw.text, RendererAgg.draw_text

    def pillow(self, position, text, *args, **kwargs):
        texts.append(text)
        return by_pillow(self, position, text, *args, **kwargs)

    def matplotlib(self, context, x, y, text, *args, **kwargs):
        texts.append(text)
        return by_matplotlib(self, context, x, y, text, *args, **kwargs)

    with (
        # Without its cache, so that a canvas sets each of its words again.
        patch.object(canvas, "_set", canvas._set.__wrapped__),
        patch.object(ImageDraw.ImageDraw, "text", pillow),
        patch.object(RendererAgg, "draw_text", matplotlib),
    ):
        yield texts
