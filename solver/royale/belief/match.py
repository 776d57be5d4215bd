"""A match that a spectator is following, and its score."""

from dataclasses import dataclass, field, replace

from solver.common.errors import Refusal
from solver.common.text import quote
from solver.royale.belief.timeline import History
from solver.royale.data.clock import MATCH_LENGTH
from solver.royale.data.crowns import Crowns
from solver.royale.data.plays import their_cards
from solver.royale.reading.entries import split_entries
from solver.royale.reading.play_lists import append_play, parse_plays
from solver.royale.reading.play_words import read_play

# A spectator presses the button a moment after the card lands.
LIVE_SLACK = 2


@dataclass(frozen=True)
class Match:
    """Every `now` is a Unix time."""

    id: int
    history: History = field(default_factory=lambda: History(slack=LIVE_SLACK))
    started: float | None = None  # When the clock showed 3:00.
    crowns: Crowns = field(default_factory=Crowns)

    def time(self, now: float) -> float:
        """Seconds into the match, which are never fewer than at the last play."""
        elapsed = 0 if self.started is None else round(now - self.started, 1)
        return min(MATCH_LENGTH, max([0, elapsed, *(play.time for play in self.history.plays)]))

    def is_over(self, now: float) -> bool:
        return self.started is not None and now - self.started > MATCH_LENGTH

    def with_clock(self, time: float, now: float) -> "Match":
        if self.history.plays and time < (last := self.history.plays[-1]).time:
            raise Refusal(
                f"That is before the last play, {quote(str(last))}. In overtime, put “ot” before "
                "the time. For another match, use `/elixir track action:new`."
            )
        return replace(self, started=now - time)

    def with_play(self, typed: str, now: float) -> "Match":
        """Add a play made just now, or plays that come with their own times."""
        history = self.history
        if any(entry.clock for entry in split_entries(typed)):
            plays = parse_plays(typed, history.deck, history.plays)
        elif self.started is None:
            raise Refusal("Start the clock first, with `/elixir track action:start`.")
        elif self.is_over(now):
            raise Refusal("That match is over. Begin the next with `/elixir track action:start`.")
        else:
            play = read_play(
                typed, self.time(now), their_cards(history.plays, history.deck), history.deck
            )
            plays = append_play(history.plays, play)
        started = now - plays[-1].time if self.started is None else self.started
        return replace(self, history=replace(history, plays=plays), started=started)

    def without_last_play(self) -> "Match":
        if not self.history.plays:
            raise Refusal("There is no play to undo.")
        return replace(self, history=replace(self.history, plays=self.history.plays[:-1]))
