import io
import zipfile

from solver.clans.loot import ledger
from solver.clans.loot.history import Forecast, Pace, about_to_overflow, forecast
from solver.clans.village.resources import Loot, Resource


def test_a_forecast_goes_by_the_slowest_resource():
    pace = Pace(Loot(100, 100, 1), raids_a_day=4)
    ahead = forecast(Loot(1000, 50, 30), Loot(200, 80, 0), pace, production=Loot(400, 400, 2))
    assert ahead == Forecast(Loot(800, 0, 30), raids=30, days=5)


def test_a_forecast_says_nothing_of_a_resource_with_no_income():
    pace = Pace(Loot(gold=100), raids_a_day=4)
    assert forecast(Loot(dark=30), Loot(), pace, Loot()) == Forecast(Loot(dark=30), None, None)
    assert forecast(Loot(dark=30), Loot(), pace, Loot(dark=10)).days == 3


def test_a_raid_stops_at_the_brim_and_never_lowers_a_balance():
    room = Loot(100, 100, 100)
    assert ledger.after_raid(Loot(10, 90, 150), Loot(20, 20, 20), room) == Loot(30, 100, 150)


def test_a_storage_is_about_to_overflow_when_nearly_full_or_one_raid_from_it():
    room = Loot(100, 100, 0)
    assert about_to_overflow(Loot(90, 89), room, Loot()) == [Resource.GOLD]
    assert about_to_overflow(Loot(60, 60), room, Loot(10, 45)) == [Resource.ELIXIR]


def test_an_export_too_large_for_discord_is_zipped(monkeypatch):
    rows = [(0, "raid", 1, 2, 3, 1, 2, 3, None, None)] * 10
    _, plain = ledger.export_log(rows, "UTC")
    monkeypatch.setattr("solver.common.archives.LARGEST_UNZIPPED", len(plain) - 1)
    name, packed = ledger.export_log(rows, "UTC")
    assert (name, zipfile.ZipFile(io.BytesIO(packed)).read("loot.csv")) == ("loot.zip", plain)
