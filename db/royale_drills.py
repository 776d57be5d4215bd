"""A user's open drill question and streak, at each difficulty."""

from dataclasses import dataclass

from db.engine.database import Database
from solver.royale.belief.drill import Difficulty, Topic


@dataclass(frozen=True)
class Streak:
    current: int
    best: int


@dataclass(frozen=True)
class OpenQuestion:
    difficulty: Difficulty
    topic: Topic
    seed: int


class Drills:
    def __init__(self, db: Database, user_id: int) -> None:
        self._db = db
        self._user_id = user_id

    async def ask(self, question: OpenQuestion) -> Streak:
        """Make this the user's one open question."""
        async with self._db.transaction():
            await self._db.run(
                "UPDATE royale_drills SET seed = NULL WHERE user_id = ?", self._user_id
            )
            rows = await self._db.all(
                """INSERT INTO royale_drills (user_id, difficulty, topic, seed) VALUES (?, ?, ?, ?)
                ON CONFLICT DO UPDATE SET topic = excluded.topic, seed = excluded.seed
                RETURNING streak, best""",
                self._user_id,
                question.difficulty.value,
                question.topic.value,
                question.seed,
            )
        return Streak(*rows[0])

    async def open_question(self) -> OpenQuestion | None:
        row = await self._db.one(
            "SELECT * FROM royale_drills WHERE user_id = ? AND seed IS NOT NULL", self._user_id
        )
        if row is None:
            return None
        return OpenQuestion(Difficulty(row["difficulty"]), Topic(row["topic"]), row["seed"])

    async def settle(self, seed: int, *, correct: bool) -> Streak | None:
        """Count an answer, unless the question has been answered or replaced."""
        row = await self._db.one(
            """UPDATE royale_drills
            SET seed = NULL, streak = (streak + 1) * ?, best = max(best, (streak + 1) * ?)
            WHERE user_id = ? AND seed = ? RETURNING streak, best""",
            correct,
            correct,
            self._user_id,
            seed,
        )
        return Streak(*row) if row else None
