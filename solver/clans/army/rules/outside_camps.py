"""Keep rules on what is not in the camps: spells, siege machines, heroes, pets and items."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from solver.clans.army.links import Army, of_kind
from solver.clans.army.rules.refusals import conflict, why_unavailable
from solver.clans.army.solving.formulation import Program, is_feasible
from solver.clans.army.solving.problem import Constraint, Problem, Rule, Troop
from solver.clans.army.styles.definition import named
from solver.clans.gamedata.upgradables import Kind, Unit, unit
from solver.clans.village.state import Village
from solver.common.errors import Refusal
from solver.common.text import listing, quote

# For room that a rule frees and the style's own spells cannot take, best first.
_GOOD_ANYWHERE = ("Rage Spell", "Freeze Spell", "Healing Spell", "Poison Spell")


@dataclass(frozen=True)
class OutsideRules:
    # The ids of what must be taken, and of what must not. Barred troops are here too, since
    # they stay out of the castle request as well.
    forced: frozenset[int] = frozenset()
    barred: frozenset[int] = frozenset()
    # The village's spells under the rules on them, if there are any.
    spells: Problem | None = None


def outside_rules(rules: Sequence[Rule], village: Village) -> OutsideRules:
    """Refuses rules that no army of this village could keep."""
    barring = {named(name): rule for rule in rules for name in rule.barred()}
    forced: dict[Unit, Rule] = {}
    for rule in rules:
        if rule.kind not in (Kind.TROOP, Kind.SPELL):
            forced |= dict.fromkeys(_demanded(rule), rule)
    for each, rule in forced.items():
        _check_can_take(each, rule, village, barring)
    if len(sieges := [each.name for each in forced if each.kind is Kind.SIEGE]) > 1:
        raise Refusal(f"An attack uses one siege machine, so choose {listing(sieges, 'or')}.")

    spells = None
    if on_spells := tuple(rule for rule in rules if rule.kind is Kind.SPELL):
        owned = (Troop(s.name, s.housing, 0, 0, None, s.id) for s in village.owned(Kind.SPELL))
        spells = Problem(tuple(owned), village.spell_space, rules=on_spells)
        if not is_feasible(spells):
            raise conflict(spells, village, "spell space")
    return OutsideRules(frozenset(e.id for e in forced), frozenset(e.id for e in barring), spells)


def can_carry(spells: Problem, needed: Collection[Unit]) -> bool:
    """Whether the rules leave room for one of each spell that a style needs."""
    return not needed or is_feasible(_with_one_of_each(spells, needed))


def with_spells_ruled(army: Army, spells: Problem, needed: Collection[Unit]) -> Army:
    """Change as few of its spells as the rules allow, the least important first."""
    wanted = {each.name: count for each, count in of_kind(army.own, Kind.SPELL).items()}
    if all(rule.holds(wanted) for rule in spells.rules):
        return army
    program = Program(_with_one_of_each(spells, needed))
    liked = list(dict.fromkeys([*wanted, *_GOOD_ANYWHERE]))
    worth = []
    for spell, count in program.counts.items():
        place = liked.index(spell.name) if spell.name in liked else len(liked)
        kept = program.variable(wanted.get(spell.name, 0))
        program.require(kept <= count)
        # Full factories first, then the spells that were there, then those best liked.
        worth.append(spell.housing * ((100_000 - place) * count + 1000 * kept))
    solution = program.best(program.sum(worth))
    assert solution
    others = (pair for pair in army.own if pair[0] not in {t.unit_id for t in spells.troops})
    ruled = ((named(spell.name).id, count) for spell, count in solution.troops)
    return replace(army, own=(*others, *ruled))


def _with_one_of_each(spells: Problem, needed: Collection[Unit]) -> Problem:
    return replace(spells, essentials=tuple(Constraint(((s.name, 1),), low=1) for s in needed))


def _demanded(rule: Rule) -> list[Unit]:
    """Each hero, item, pet or siege machine is taken or not. A rule must settle which."""
    barred = rule.barred()
    free = {name for each in rule.constraints for name, _ in each.weights} - barred
    everything = dict.fromkeys(free, 1)
    demanded = [name for name in sorted(free) if not rule.holds(everything | {name: 0})]
    if not (rule.holds(everything) and rule.holds(dict.fromkeys(demanded, 1))):
        raise Refusal(
            f"I can't use the rule {quote(rule.text)}: a hero, item, pet or siege machine is "
            "taken or left out, as in fireball = 1, or no warden."
        )
    return [named(name) for name in demanded]


def _check_can_take(wanted: Unit, rule: Rule, village: Village, barring: dict[Unit, Rule]) -> None:
    for each in [wanted, unit(wanted.hero_id)] if wanted.hero_id else [wanted]:
        if each in barring:
            both = listing(quote(one.text) for one in (rule, barring[each]))
            raise Refusal(f"These rules cannot hold together: {both}.")
        if not village.level(each) or village.away_until(each):
            reason = why_unavailable(each, village)
            raise Refusal(f"The rule {quote(rule.text)} cannot hold. {reason}")
