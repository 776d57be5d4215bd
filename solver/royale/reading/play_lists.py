"""The opponent's plays, as people write them."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby

from solver.common.errors import Refusal
from solver.common.names import MAX_LABEL_LENGTH, squash
from solver.common.text import listing, quote
from solver.royale.data.cards import Card, cards_called, find_card, unlisted_card
from solver.royale.data.clock import FULL_BAR, REGULATION, show_clock
from solver.royale.data.plays import Kind, Play, their_cards
from solver.royale.reading.clock_times import read_clock
from solver.royale.reading.entries import Entry, split_entries

MAX_PLAYS = 500
MAX_CHARACTERS = 100_000
EXAMPLE_PLAYS = "2:51 hog, 2:44 the log, 1:02 ability 2, ot 1:30 mini pekka"

_AMOUNT_LAST = re.compile(r"(.*?)[ (:=+]*(?<![\d.])([-−]?\d*\.?\d+)(?: ?elixir)?\)?", re.IGNORECASE)
_MINE = re.compile(r"my\b\W*", re.IGNORECASE)
_ABILITY = re.compile(r"\babil(?:ity)?\b", re.IGNORECASE)


def parse_plays(
    text: str, deck: Sequence[Card] = (), earlier: Sequence[Play] = ()
) -> tuple[Play, ...]:
    """Read timed plays, and return them after the `earlier` ones. Overtime is marked once."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(
            f"That is too long for one match. I read no more than {MAX_PLAYS} plays, "
            f"in up to {MAX_CHARACTERS:,} characters."
        )
    plays = tuple(earlier)
    known = dict.fromkeys(their_cards(plays, deck))
    overtime = bool(plays) and plays[-1].time > REGULATION
    for entry in _below_headings(split_entries(text)):
        overtime |= entry.overtime
        if not (entry.clock or entry.words):
            continue
        play = read_play(entry.words, _time_of(entry, overtime), list(known))
        plays = append_play(plays, play)
        known |= dict.fromkeys(their_cards([play]))
    if len(plays) == len(earlier):
        raise Refusal(f"I found no plays. Give each with its clock time, like {EXAMPLE_PLAYS}.")
    return plays


def _below_headings(entries: Iterator[Entry]) -> Iterator[Entry]:
    """Skip a title and a header row: opening lines that have words, but no time and no card."""

    def is_heading(line: list[Entry]) -> bool:
        has_play = any(entry.clock or cards_called(entry.words) for entry in line)
        return not has_play and any(entry.words for entry in line)

    lines = (list(line) for _, line in groupby(entries, lambda entry: entry.line))
    for line in dropwhile(is_heading, lines):
        yield from line


def append_play(plays: Sequence[Play], play: Play) -> tuple[Play, ...]:
    """The history with one more play, which must not come before the last."""
    if len(plays) == MAX_PLAYS:
        raise Refusal(
            f"That is more than {MAX_PLAYS} plays. Review one side of one match at a time."
        )
    if plays and play.time < plays[-1].time:
        hint = "Is it in overtime? Then put “ot” before it. If not, list"
        raise Refusal(
            f"The clock goes up from {quote(str(plays[-1]))} to {quote(str(play))}. "
            f"{hint if play.time <= REGULATION else 'Is one time mistyped? List'} "
            "the plays in order, by the game clock, which counts down."
        )
    return (*plays, play)


def _time_of(entry: Entry, overtime: bool) -> float:
    where = f" on line {entry.line}" if entry.line > 1 else ""
    if not entry.clock:
        raise Refusal(f"{quote(entry.words)}{where} has no clock time. Write it like 2:51 hog.")
    if not entry.words:
        raise Refusal(f"What was played at {entry.clock}{where}? Write it like 2:51 hog.")
    return read_clock(entry.clock, overtime=overtime)


def read_play(words: str, time: float, known: Sequence[Card] = ()) -> Play:
    """Read one play without its time. The `known` cards settle abilities and unlisted names."""
    words = " ".join(words.split())
    if len(words) > 2 * MAX_LABEL_LENGTH:
        raise Refusal(f"{quote(words)} is too long to be one play. Write it like 2:51 hog.")
    name, amount = words, None
    if (match := _AMOUNT_LAST.fullmatch(words)) and not cards_called(words):
        name, amount = match[1].strip(), float(match[2].replace("−", "-"))

    if mine := _MINE.match(name):
        return Play(time, Kind.MINE, find_card(name[mine.end() :]))
    if squash(name) in ("gain", "gains", "gained"):
        if amount is None or not 0 < amount <= FULL_BAR:
            raise Refusal(f"{quote(words)} needs an amount above 0 and up to 10, like gain 1.")
        return Play(time, Kind.GAIN, amount=amount)
    if amount is not None and amount not in range(1, FULL_BAR + 1):
        raise Refusal(f"The cost in {quote(words)} must be a whole number from 1 to 10.")
    if _ABILITY.search(name):
        owner = _ABILITY.sub("", name).strip(" :-").removesuffix("'s")
        owners = [find_card(owner)] if owner not in ("", "hero", "champion") else known
        return Play(time, Kind.ABILITY, amount=amount or _ability_cost(owners, time))
    if squash(name) in ("", "unknown"):
        if amount is None:
            raise Refusal("A card that you didn't recognise needs its cost, like unknown 4.")
        return Play(time, Kind.CARD, amount=amount)
    return Play(time, Kind.CARD, _card(name, amount, known), amount)


def _ability_cost(owners: Sequence[Card], time: float) -> int:
    owners = [card for card in owners if card.ability_cost]
    costs = {card.ability_cost for card in owners}
    if len(costs) == 1:
        return costs.pop()
    choices = listing((f"{card.ability_cost} for {card.name}" for card in owners), "or")
    raise Refusal(
        f"What did the ability at {show_clock(time)} cost{f': {choices}' if choices else ''}? "
        "Write it like ability 2."
    )


def _card(name: str, cost: float | None, known: Sequence[Card]) -> Card:
    if meant := cards_called(name):
        priced = [card for card in meant if card.cost == cost]
        return priced[0] if len(priced) == 1 else find_card(name)
    for card in known:
        if squash(card.name) == squash(name):
            return card
    if cost is not None and len(name) <= MAX_LABEL_LENGTH and re.fullmatch(r"[\w .'-]+", name):
        return unlisted_card(name, int(cost))
    try:
        return find_card(name)
    except Refusal as unknown:
        raise Refusal(f"{unknown} If it is a new card, add its cost, like new card 4.") from None
