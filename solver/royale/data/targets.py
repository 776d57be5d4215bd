"""Which cards can hit which."""

from solver.royale.data.cards import COLLECTOR, MIRROR, Card, Hits, Role

# Win conditions that attack from their own side, as buildings.
SIEGE = ("mortar", "x-bow")
# Win conditions that put a crowd at the tower itself, and are no use in defence.
AT_THE_TOWER = ("goblin-barrel", "goblin-drill", "graveyard")
UNARMED = ("clone", "rage", COLLECTOR, MIRROR)
FRAIL = 400  # Hitpoints.


def fights(card: Card) -> bool:
    """Whether it is played against troops."""
    return card.hits is not Hits.BUILDINGS and card.key not in (*AT_THE_TOWER, *UNARMED)


def can_attack(card: Card) -> bool:
    """Whether it is something to defend against."""
    return card.role in (Role.WIN_CONDITION, Role.TROOP)


def can_hit(defender: Card, attacker: Card) -> bool:
    if defender.hits is Hits.BUILDINGS:
        return attacker.key in SIEGE
    return fights(defender) and (defender.hits is Hits.ALL or not attacker.flies)


def is_swarm(card: Card) -> bool:
    is_crowd = card.count > 3 or (card.count == 3 and card.hitpoints < FRAIL)
    return is_crowd or card.key in AT_THE_TOWER
