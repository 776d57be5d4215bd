"""Made-up entries of the API's battle log."""

from datetime import UTC, datetime

from tests.support.villages import TAG

LOG_PATH = f"/players/{TAG}/battlelog"
GOBLINS = "h1p3e17_20u80x55-4x28s3x3"
DRAGONS = "u12x8-6x5s6x0-2x2"


def battle(at, gold=0, elixir=0, dark=0, *, stars=2, army=GOBLINS, bonus=0, **more):
    """An attack while farming, unless `more` has attack=False or another battleType."""
    looted = {"SourElixir": 100, "Elixir": elixir, "DarkElixir": dark, "Gold": gold}
    return {
        "battleType": "homeVillage",
        "attack": True,
        "armyShareCode": army,
        "opponentPlayerTag": "#Y8R2CG9U2",
        "opponentName": "Somebody Else",
        "stars": stars,
        "destructionPercentage": 100 if stars == 3 else 60,
        "lootedResources": [{"name": name, "amount": n} for name, n in looted.items() if n],
        "extraLootedResources": [{"name": "Gold", "amount": bonus}],
        "battleTimestamp": f"{datetime.fromtimestamp(at, UTC):%Y%m%dT%H%M%S}.000Z",
        **more,
    }


def serve_log(game_api, battles):
    """As the game does, it keeps the last 50."""
    game_api.serve(LOG_PATH, {"items": list(battles)[-50:]})
