"""Read a clan, a war and a league group as the official API describes them.

Importing this loads pydantic, so a cog does it inside the function that needs it.
"""

from datetime import datetime
from typing import Annotated, Any, TypeVar

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from solver.clans.war.season import Group
from solver.clans.war.state import MAX_SIZE, Attack, ClanProfile, Phase, Side, War, Warrior
from solver.common.errors import Refusal

_NOT_DRAWN = "#0"

_Time = Annotated[
    int, BeforeValidator(lambda text: int(datetime.fromisoformat(str(text)).timestamp()))
]
# Printable and on one line, so that a name cannot pass for another row of a list.
_Name = Annotated[
    str, BeforeValidator(lambda text: "".join(filter(str.isprintable, str(text))).strip()[:40])
]


class _Reply(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Attack(_Reply):
    defender_tag: str
    stars: int = Field(ge=0, le=3)
    destruction_percentage: float = Field(ge=0, le=100)
    order: int = Field(ge=0, lt=1000)


class _Member(_Reply):
    tag: str
    name: _Name = ""
    # A war spells it one way, and a clan or a group the other.
    town_hall: int = Field(
        ge=1, lt=100, validation_alias=AliasChoices("townhallLevel", "townHallLevel")
    )
    map_position: int = 0
    attacks: list[_Attack] = []

    def warrior(self) -> Warrior:
        attacks = (
            Attack(each.defender_tag, each.stars, each.destruction_percentage, each.order)
            for each in sorted(self.attacks, key=lambda attack: attack.order)
        )
        return Warrior(self.tag, self.name or self.tag, self.town_hall, tuple(attacks))


class _Side(_Reply):
    tag: str
    name: _Name = ""
    members: list[_Member] = Field(min_length=1, max_length=MAX_SIZE)

    def side(self) -> Side:
        return _side(self.tag, self.name, self.members)


class _State(_Reply):
    state: str


class _War(_Reply):
    state: Phase
    attacks_per_member: int = Field(1, ge=1, le=2)  # Absent in the league.
    preparation_start_time: _Time
    start_time: _Time
    end_time: _Time
    clan: _Side
    opponent: _Side


class _Round(_Reply):
    war_tags: list[str] = Field(max_length=4)


class _Group(_Reply):
    clans: list[_Side] = Field(max_length=8)
    rounds: list[_Round] = Field(min_length=1, max_length=7)


class _Clan(_Reply):
    tag: str
    name: _Name = ""
    clan_level: int = Field(1, ge=0, lt=1000)
    member_list: list[_Member] = Field(max_length=MAX_SIZE)


_Model = TypeVar("_Model", bound=_Reply)


def read_war(reply: Any) -> War | None:
    """As the reply's `clan` sees it. None where there is no war."""
    if _checked(_State, reply, "war").state not in tuple(Phase):
        return None
    read = _checked(_War, reply, "war")
    times = read.preparation_start_time, read.start_time, read.end_time
    war = War(read.state, read.clan.side(), read.opponent.side(), read.attacks_per_member, *times)
    for each in (war, war.turned()):
        bases = {warrior.tag for warrior in each.theirs.warriors}
        attacked = {a.defender for warrior in each.ours.warriors for a in warrior.attacks}
        if len(bases) != each.size or not attacked <= bases:
            raise _unreadable("war")
    return war


def read_group(reply: Any) -> Group | None:
    """None while the clan has no group."""
    if _checked(_State, reply, "league group").state in ("notInWar", "groupNotFound"):
        return None
    read = _checked(_Group, reply, "league group")
    rounds = (tuple(tag for tag in each.war_tags if tag != _NOT_DRAWN) for each in read.rounds)
    return Group(tuple(each.side() for each in read.clans), tuple(rounds))


def read_clan(reply: Any) -> ClanProfile:
    read = _checked(_Clan, reply, "clan")
    return ClanProfile(_side(read.tag, read.name, read.member_list), read.clan_level)


def _side(tag: str, name: str, members: list[_Member]) -> Side:
    """Members come unsorted, and outside a war they have no place on a map."""
    ranked = sorted(members, key=lambda each: (each.map_position, -each.town_hall))
    return Side(tag, name or tag, tuple(each.warrior() for each in ranked))


def _checked(model: type[_Model], reply: Any, what: str) -> _Model:
    try:
        return model.model_validate(reply)
    except ValidationError:
        raise _unreadable(what) from None


def _unreadable(what: str) -> Refusal:
    return Refusal(f"The Clash of Clans API sent something that is not a {what}.")
