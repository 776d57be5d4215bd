"""Calls that a leader fixes, and that the rest of the plan is made around."""

from collections.abc import Mapping

from cogs.runtime.call import Call
from cogs.shared.clan_choice import require_manager
from db.wars import Pins
from solver.clans.war.reading.typed import find_warrior
from solver.clans.war.state import War
from solver.common.errors import Refusal


def one_pin(war: War, player: str | None, base: int | None) -> dict[str, str]:
    """A base's tag by its attacker's, or nothing if neither was given."""
    if player is None and base is None:
        return {}
    if player is None or base is None:
        raise Refusal("Give pin and base together, as in `/war plan pin:Ada base:3`.")
    warrior = find_warrior(player, war.ours.warriors)
    if base > war.size:
        raise Refusal(f"This war has {war.size} bases.")
    tag = war.theirs.warriors[base - 1].tag
    if not war.attacks_left(warrior):
        raise Refusal(f"{warrior.name} has no attacks left.")
    if warrior.has_attacked(tag):
        raise Refusal(f"{warrior.name} has already attacked base {base}, and cannot do so again.")
    if war.best_attacks()[base - 1][0] == 3:
        raise Refusal(f"Base {base} already has three stars.")
    return {warrior.tag: tag}


async def pins_after(
    call: Call, war: War, pin: str | None, base: int | None, unpin: str | None
) -> dict[str, str]:
    """The server's pins, with a manager's changes. Elsewhere a pin is for this plan alone."""
    if call.server_id is None:
        if unpin is not None:
            raise Refusal("Pins are kept only in a Discord server, so there is none to remove.")
        return one_pin(war, pin, base)
    pins = Pins(call.db, call.server_id, war)
    if (pin, base, unpin) != (None, None, None):
        require_manager(call, "pin a call")
        added = one_pin(war, pin, base)
        async with call.db.transaction():
            if unpin is not None:
                warrior = find_warrior(unpin, war.ours.warriors)
                if not await pins.remove(warrior.tag):
                    raise Refusal(f"{warrior.name} has no pinned call.")
            for attacker, tag in added.items():
                _require_free(war, await pins.all(), attacker, tag)
                await pins.set(attacker, tag)
    return await pins.all()


def _require_free(war: War, pins: Mapping[str, str], attacker: str, base: str) -> None:
    """A base has one pin, and a new one must not quietly take away another player's."""
    for each in war.ours.warriors:
        played = not war.attacks_left(each) or each.has_attacked(base)
        if each.tag != attacker and pins.get(each.tag) == base and not played:
            raise Refusal(f"That base is pinned for {each.name}. To move the pin, unpin them too.")
