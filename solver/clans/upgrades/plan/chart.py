"""The chart of a plan's next two weeks: a row for each worker."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from solver.clans.gamedata.upgradables import Building, Kind, upgradable
from solver.clans.loot.days import day_of, midnight, zone_named
from solver.clans.upgrades.plan.bookings import Booking, by_lane
from solver.clans.upgrades.prices import is_a
from solver.clans.village.timers import Worker
from solver.common import pictures
from solver.common.durations import DAY

DAYS = 14
COLOURS = {
    "Army": pictures.SKY,
    "Heroes": pictures.YELLOW,
    "Base": pictures.ORANGE,
    "Under way": pictures.FAINT_INK,
}
_LEFT, _RIGHT, _TOP, _ROW, _LEGEND = 88, pictures.WIDTH - 8, 54, 84, 60
_TYPE = 28
_LANES = {
    Worker.LABORATORY: "Lab",
    Worker.PETS: "Pets",
    Worker.GOBLIN_BUILDER: "Gob",
    Worker.GOBLIN_RESEARCHER: "Gob",
}
# Words that a player leaves out when there is no room.
_SPARE_WORDS = ("Spell", "Tower", "Trap", "Hidden", "Artillery", "Army", "Clan", "Seeking")


def draw_plan(bookings: Sequence[Booking], now: int, zone_name: str) -> bytes:
    from PIL import Image, ImageDraw

    zone, lanes = zone_named(zone_name), by_lane(bookings)
    bottom = _TOP + _ROW * len(lanes)
    image = Image.new("RGB", (pictures.WIDTH, bottom + _LEGEND), pictures.BACKGROUND)
    draw, font = ImageDraw.Draw(image), pictures.font(_TYPE)

    def x_of(moment: int) -> int:
        return _LEFT + round((_RIGHT - _LEFT) * min((moment - now) / (DAYS * DAY), 1))

    for ahead in range(1, DAYS + 1):
        day = day_of(now, zone) + timedelta(ahead)
        x = x_of(midnight(day, zone))
        draw.line((x, _TOP - (10 if ahead % 3 == 1 else 0), x, bottom), pictures.PANEL, 2)
        if ahead % 3 == 1:
            draw.text((x, _TOP - 14), f"{day.day} {day:%b}", pictures.INK, font, "ms")

    for row, (lane, jobs) in enumerate(lanes.items()):
        top, middle = _TOP + row * _ROW, _TOP + row * _ROW + _ROW // 2
        label = _LANES.get(jobs[0].worker) or f"B{lane.split()[-1]}"
        draw.text((8, middle), label, pictures.INK, pictures.font(_TYPE, bold=True), "lm")
        for job in (each for each in jobs if each.start < now + DAYS * DAY):
            left = x_of(job.start)
            right = max(x_of(job.end) - 4, left + 1)
            draw.rectangle((left, top + 5, right, top + _ROW - 6), COLOURS[_kind(job)])
            for lines in _labels(job):
                if max(map(font.getlength, lines)) <= right - left - 4:
                    text, centre = "\n".join(lines), ((left + right) // 2 + 1, middle)
                    draw.text(centre, text, pictures.BACKGROUND, font, "mm", align="center")
                    break

    x, y = 8, bottom + _LEGEND // 2
    for name, colour in COLOURS.items():
        draw.rectangle((x, y - 12, x + 24, y + 12), colour)
        draw.text((x + 32, y), name, pictures.INK, font, "lm")
        x += 66 + round(font.getlength(name))
    return pictures.image_png(image)


def _kind(job: Booking) -> str:
    thing = upgradable(job.thing_id)
    if job.under_way or not thing:
        return "Under way"
    if is_a(thing, Kind.HERO, Kind.PET):
        return "Heroes"
    is_army = thing.type == "Army" if isinstance(thing, Building) else is_a(thing, *Kind)
    return "Army" if is_army else "Base"


def _labels(job: Booking) -> Iterator[list[str]]:
    """Ever shorter ways to write a job, in one or two lines."""
    words, level = job.name.replace(".", "").split(), str(job.level)
    thing = upgradable(job.thing_id)
    short = words[-1:] if thing and is_a(thing, Kind.HERO, Kind.PET) else words
    short = [each for each in short if each not in _SPARE_WORDS] or short
    yield [str(job)]
    for name in (words, short):
        for cut in range(len(name), 0, -1):
            yield [" ".join(name[:cut]), " ".join([*name[cut:], level])]
    if len(short) > 1:
        yield short if len(short) == 2 else [short[0], " ".join(short[1:])]
    if len(words) > 1:
        yield ["".join(word[0] for word in words), level]
    for letters in range(6, 2, -1):
        yield [f"{short[0][:letters]}.", level]
