"""A plan as a calendar file and as a table."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from solver.clans.loot.days import zone_named
from solver.clans.upgrades.plan.bookings import Booking
from solver.common.durations import span
from solver.common.tables import write_csv

# An event is the moment to act. As long as the work, it would cover every day of the calendar.
_EVENT = timedelta(minutes=15)
_COLUMNS = ("lane", "name", "level", "start", "end", "cost", "resource", "under_way")


def calendar_file(bookings: Sequence[Booking], village: str, key: str, made_at: int) -> bytes:
    """An event for each start, and for each end of a job under way.

    `key` tells this village's events from any other's. A job keeps its event's id from plan to
    plan, so that a calendar can move the event and need not double it.
    """
    from icalendar import Alarm, Calendar, Event, vText

    calendar = Calendar()
    calendar.add("prodid", "-//Warcamp//Plan//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", vText(f"Warcamp: {village}"))
    seen = Counter[str]()
    # From the last, since the earlier of several like jobs are the first to leave the plan.
    for each in reversed(bookings):
        seen[str(each)] += 1
        moment = datetime.fromtimestamp(each.end if each.under_way else each.start, UTC)
        summary = f"{each} finishes" if each.under_way else f"Start {each}"
        takes = "" if each.under_way else f" {each.price}, {span(each.end - each.start)}."
        event, alarm = Event(), Alarm()
        name = "".join(filter(str.isalnum, each.name))
        event.add("uid", f"{key}-{name}-{each.level}-{seen[str(each)]}@warcamp")
        event.add("dtstamp", datetime.fromtimestamp(made_at, UTC))
        event.add("sequence", made_at // 60)
        event.add("dtstart", moment)
        event.add("dtend", moment + _EVENT)
        event.add("summary", summary)
        event.add("description", f"{village}, {each.lane}.{takes}")
        event.add("transp", "TRANSPARENT")
        alarm.add("action", "DISPLAY")
        alarm.add("description", summary)
        alarm.add("trigger", timedelta())
        event.add_component(alarm)
        calendar.add_component(event)
    calendar.subcomponents.reverse()
    content: bytes = calendar.to_ical()
    return content


def csv_file(bookings: Sequence[Booking], zone_name: str) -> bytes:
    zone = zone_named(zone_name)

    def row(each: Booking) -> tuple[object, ...]:
        when = (datetime.fromtimestamp(at, zone).isoformat(" ") for at in (each.start, each.end))
        paid = (each.cost, each.resource.label) if each.resource else ("", "")
        return each.lane, each.name, each.level, *when, *paid, each.under_way

    return write_csv(_COLUMNS, map(row, bookings))
