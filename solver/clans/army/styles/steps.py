"""How to attack with one army."""

from solver.clans.army.links import Army
from solver.clans.army.styles.definition import Style
from solver.clans.village.state import Village


def steps(style: Style, army: Army, village: Village, enemy: int | None = None) -> tuple[str, ...]:
    return style.attack


def donation_note(style: Style, army: Army, village: Village) -> str:
    return style.without_donation
