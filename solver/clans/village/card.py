"""A picture of a village's levels against the maximum for its Town Hall."""

import math

from solver.clans.gamedata.upgradables import Kind, Unit
from solver.clans.village.state import Village, maxed
from solver.common import pictures

SECTIONS = {
    Kind.TROOP: "Troops",
    Kind.SPELL: "Spells",
    Kind.SIEGE: "Siege machines",
    Kind.HERO: "Heroes",
}
_MARGIN = 24
_ROW = 52
_HEADING = 62
_COLUMN = 364


def level_rows(village: Village, kind: Kind) -> list[tuple[Unit, int, int]]:
    """Each unit that this Town Hall allows or the village has, with its level and the maximum."""
    shown = {*maxed(village.town_hall).owned(kind), *village.owned(kind)}
    return [
        (each, village.level(each), max(each.max_level(village.town_hall), village.level(each)))
        for each in sorted(shown, key=lambda each: (each.building_id, each.building_level, each.id))
    ]


def draw_card(village: Village) -> bytes:
    from PIL import Image, ImageDraw

    sections = {
        title: rows for kind, title in SECTIONS.items() if (rows := level_rows(village, kind))
    }
    # Discord shrinks a tall picture to a fixed height, so a long list gets a third column.
    columns = 2 if sum(map(len, sections.values())) <= 26 else 3
    height = sum(_HEADING + math.ceil(len(rows) / columns) * _ROW for rows in sections.values())
    size = (columns * (_COLUMN + _MARGIN) + _MARGIN, height + _MARGIN)
    image = Image.new("RGB", size, pictures.BACKGROUND)
    pen = ImageDraw.Draw(image)
    top = 0
    for title, rows in sections.items():
        pen.text((_MARGIN, top + 18), title, pictures.INK, pictures.font(32, bold=True))
        top += _HEADING
        lines = math.ceil(len(rows) / columns)
        for position, (each, level, most) in enumerate(rows):
            left = _MARGIN + position // lines * (_COLUMN + _MARGIN)
            right, y = left + _COLUMN, top + position % lines * _ROW
            ink = pictures.INK if level else pictures.FAINT_INK
            name = each.name.removesuffix(" Spell")
            pen.text((left, y), name, ink, pictures.font(28))
            figure = "max" if level == most else f"{level}/{most}" if level else "–"
            pen.text((right, y), figure, ink, pictures.font(28, bold=True), anchor="ra")
            pen.rectangle((left, y + 36, right, y + 43), pictures.PANEL)
            if level:
                colour = pictures.SKY if level == most else pictures.ORANGE
                pen.rectangle((left, y + 36, left + _COLUMN * level // most, y + 43), colour)
        top += lines * _ROW
    return pictures.image_png(image)
