import pytest

from db.cities import MAX_CITIES, Cities, SavedCity
from solver.common.errors import Refusal
from tests.solver.city.cities import PORT, WOODLAND


async def test_a_name_is_one_city_whatever_its_case_and_belongs_to_one_user(db):
    mine, theirs = Cities(db, 1), Cities(db, 2)
    assert await mine.save("Bob's; Port--", WOODLAND) is None
    assert await mine.save("bob's; port--", PORT) == SavedCity("Bob's; Port--", WOODLAND)
    await theirs.delete("bob's; port--")
    assert await mine.all() == [await mine.find(" BOB'S;  port-- ")]
    assert (await mine.all())[0].city == PORT
    with pytest.raises(Refusal, match="no city called"):
        await theirs.find("bob's; port--")


async def test_at_the_limit_a_city_can_be_replaced_but_not_added(db):
    store = Cities(db, 1)
    for number in range(MAX_CITIES):
        await store.save(f"City {number}", WOODLAND)
    with pytest.raises(Refusal, match="50 cities"):
        await store.save("One more", PORT)
    await store.save("City 7", PORT)
    await store.delete("City 8")
    await store.save("One more", PORT)
    assert len(await store.names()) == MAX_CITIES
