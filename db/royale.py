"""A user's Clash Royale deck, and the match that they are following."""

import json
from collections.abc import Iterable

from db.engine.database import Database
from solver.royale.belief.match import Match
from solver.royale.belief.timeline import History
from solver.royale.data.cards import Card, all_cards
from solver.royale.data.clock import Economy, Mode
from solver.royale.data.crowns import Crowns
from solver.royale.data.plays import Kind, Play


class Decks:
    def __init__(self, db: Database, user_id: int) -> None:
        self._db = db
        self._user_id = user_id

    async def get(self) -> tuple[Card, ...]:
        """The saved deck, or no cards."""
        row = await self._db.one("SELECT cards FROM royale_decks WHERE user_id = ?", self._user_id)
        return _load_cards(row["cards"]) if row else ()

    async def save(self, deck: Iterable[Card]) -> None:
        await self._db.run(
            "REPLACE INTO royale_decks VALUES (?, ?)", self._user_id, _dump_cards(deck)
        )

    async def delete(self) -> bool:
        return await self._db.run("DELETE FROM royale_decks WHERE user_id = ?", self._user_id) > 0


class Matches:
    def __init__(self, db: Database, user_id: int) -> None:
        self._db = db
        self._user_id = user_id

    async def get(self) -> Match | None:
        row = await self._db.one("SELECT * FROM royale_matches WHERE user_id = ?", self._user_id)
        if row is None:
            return None
        plays = tuple(
            Play(time, Kind(kind), card and _card(*card), amount)
            for time, kind, card, amount in json.loads(row["plays"])
        )
        deck, economy = _load_cards(row["deck"]), Economy(Mode(row["mode"]))
        history = History(plays, deck, row["slack"], row["missed"], economy)
        crowns = Crowns(row["my_crowns"], row["their_crowns"])
        return Match(row["match_id"], history, row["started"], crowns)

    async def save(self, match: Match) -> None:
        """Replace whatever match the user had."""
        history = match.history
        plays = [
            (play.time, play.kind, play.card and _fields(play.card), play.amount)
            for play in history.plays
        ]
        await self._db.run(
            "REPLACE INTO royale_matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            self._user_id,
            match.id,
            match.started,
            history.economy.mode.value,
            history.slack,
            history.missed,
            *match.crowns,
            _dump_cards(history.deck),
            json.dumps(plays),
        )

    async def delete(self) -> bool:
        return await self._db.run("DELETE FROM royale_matches WHERE user_id = ?", self._user_id) > 0


def _fields(card: Card) -> tuple[str, str, int]:
    return card.key, card.name, card.cost


def _card(key: str, name: str, cost: int) -> Card:
    """The table's card, with today's figures. The name and cost serve for one that it lacks."""
    return all_cards().get(key) or Card(key, name, cost)


def _dump_cards(cards: Iterable[Card]) -> str:
    return json.dumps([_fields(card) for card in cards])


def _load_cards(text: str) -> tuple[Card, ...]:
    return tuple(_card(*fields) for fields in json.loads(text))
