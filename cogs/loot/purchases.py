"""Upgrades as things that a loot log saves up for."""

from collections.abc import Collection

from solver.clans.gamedata.upgradables import Unit
from solver.clans.loot.funds import Funds
from solver.clans.loot.savings import Purchase
from solver.clans.upgrades.prices import Upgrade, find_upgrade, split_level
from solver.clans.upgrades.tasks import needed_before
from solver.clans.village.state import Village
from solver.common.errors import Refusal


def named_purchase(typed: str, village: Village | None, paid: Collection[str]) -> Purchase:
    """With no level named, a unit's next is the first whose label is not among those `paid`."""
    upgrade = find_upgrade(typed, village)
    thing, has_level = upgrade.thing, split_level(typed)[1] is not None
    while isinstance(thing, Unit) and not has_level and str(upgrade) in paid:
        if upgrade.level == thing.max_level():
            raise Refusal(f"You have logged paying for {upgrade}, the top level that I know.")
        upgrade = Upgrade(thing, upgrade.level + 1)
    return _as_purchase(upgrade)


def _as_purchase(upgrade: Upgrade) -> Purchase:
    return Purchase(Funds(upgrade.price, upgrade.ore), str(upgrade))


def steps_before(label: str, village: Village) -> tuple[Purchase, ...]:
    """What must be bought before the upgrade of this label, in order."""
    upgrade = _labelled(label)
    return tuple(map(_as_purchase, needed_before(village, upgrade))) if upgrade else ()


def level_reached(label: str, village: Village) -> Upgrade | None:
    """A unit's present level, where that is the label's or above."""
    upgrade = _labelled(label)
    if upgrade and isinstance(upgrade.thing, Unit):
        level = village.level(upgrade.thing)
        return Upgrade(upgrade.thing, level) if level >= upgrade.level else None
    return None


def _labelled(label: str) -> Upgrade | None:
    try:
        return find_upgrade(label, None)
    except Refusal:
        # A game update can rename what a stored goal names.
        return None
