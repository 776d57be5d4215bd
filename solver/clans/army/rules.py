"""The grammar of a player's own rules. They are parsed, and never run as code.

rule   = "no" name {("or" | "+") name} | ("at least" | "at most" | "exactly") number name
       | sum comparison sum {comparison sum}
sum    = ["-"] term {("+" | "-") term}
term   = number | [number ["*"]] factor ["*" number]
factor = troop | group | "space(" sum ")" | "(" sum ")"
"""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from solver.clans.army.solving.problem import Constraint, Rule, Troop
from solver.clans.gamedata.unit_names import spellings
from solver.clans.gamedata.upgradables import unit
from solver.common.errors import Refusal
from solver.common.names import Names, squash
from solver.common.text import quote

MAX_RULES = 50
MAX_RULE_LENGTH = 1000
MAX_NUMBER = 100_000
GROUPS = ("air", "ground", "ranged", "dark")

_MAX_DEPTH = 10
_EXAMPLE = "Rules look like: goblin <= 10, no dragons, 5 wall breaker >= giant."
_SEPARATOR = re.compile(r"[;\n\r]|(?<!\d),|,(?!\d{3}\b)")
_COMPARISON = re.compile(r"(<\s*=|=\s*<|>\s*=|=\s*>|!\s*=|==?|[<>≤≥≠])")
_WORDED = re.compile(r"(?i)(at\s*least|min|at\s*most|max|exactly)\s*(\d+)\s*(.+)")
_NUMBER = r"\d{1,3}(?:,\d{3})+|\d*\.\d+|\d+"

# Weights by troop name. The constant term is under the empty name.
Sum = dict[str, Fraction]


def parse_rules(typed: str, troops: Sequence[Troop]) -> tuple[Rule, ...]:
    """`troops` are all that a rule may name, locked ones included."""
    texts = [" ".join(text.split()) for text in _SEPARATOR.split(typed) if text.strip()]
    if len(texts) > MAX_RULES:
        raise Refusal(f"That is {len(texts):,} rules, and the most is {MAX_RULES}.")
    if any(len(text) > MAX_RULE_LENGTH for text in texts):
        raise Refusal(f"A rule can have at most {MAX_RULE_LENGTH:,} characters.")
    vocabulary = _Vocabulary(troops)
    return tuple(_Parser(text, vocabulary).rule() for text in texts)


class _Vocabulary:
    def __init__(self, troops: Sequence[Troop]) -> None:
        self.housing = {troop.name: troop.housing for troop in troops}
        self._troops = troops
        own = {squash(troop.name) for troop in troops}
        others = [(group, group) for group in GROUPS] + [
            (nickname, troop.name)
            for troop in troops
            if troop.unit_id is not None
            for nickname in spellings(unit(troop.unit_id))
        ]
        # A catalogue's own names win over nicknames and groups.
        entries = [(name, name) for name in self.housing]
        self.names = Names("troop", entries + [e for e in others if squash(e[0]) not in own])

    def members(self, group: str) -> list[str]:
        found = []
        for troop in self._troops:
            if troop.unit_id is None:
                raise Refusal(
                    f"I can't tell whether {quote(troop.name)} is in the group {group}, as the "
                    "game has no such troop. Name the troops in the rule."
                )
            if group in unit(troop.unit_id).groups:
                found.append(troop.name)
        return found


class _Parser:
    def __init__(self, text: str, vocabulary: _Vocabulary) -> None:
        self._text = text
        self._vocabulary = vocabulary
        self._rest = ""
        self._named: list[str] = []

    def rule(self) -> Rule:
        parts = _COMPARISON.split(self._in_symbols())
        if len(parts) == 1:
            raise self._mistake("it needs a comparison, such as <= or >=")
        sides = [self._side(text) for text in parts[::2]]
        constraints = tuple(
            self._constraint(left, "".join(sign.split()), right)
            for (left, right), sign in zip(pairwise(sides), parts[1::2], strict=True)
        )
        return Rule(self._text, constraints, tuple(dict.fromkeys(self._named)))

    def _in_symbols(self) -> str:
        text = self._text.rstrip(".").replace("−", "-")
        if _COMPARISON.search(text):
            return text
        if worded := _WORDED.fullmatch(text):
            word = squash(worded[1])
            sign = "=" if word == "exactly" else ">=" if word in ("atleast", "min") else "<="
            return f"{worded[3]} {sign} {worded[2]}"
        if text.lower().startswith("no") and not self._vocabulary.names.matches(text):
            return re.sub(r"(?i) (?:or|and|nor)(?: no)? ", " + ", text[2:]) + " = 0"
        return text

    def _constraint(self, left: Sum, sign: str, right: Sum) -> Constraint:
        if sign in ("!=", "≠"):
            raise self._mistake("“not equal” is not possible, so use < or >")
        weights = _add(left, right, -1)
        limit = -weights.pop("", Fraction(0))
        if not weights:
            raise self._mistake("it names no troop")
        # In whole numbers, "<" is exactly "<= one less", and the solver cannot round its way in.
        scale = math.lcm(*(number.denominator for number in (limit, *weights.values())))
        whole = {name: int(weight * scale) for name, weight in sorted(weights.items())}
        bound = int(limit * scale)
        if max(abs(number) for number in (bound, *whole.values())) > MAX_NUMBER * 10:
            raise self._mistake("its numbers are too large or have too many decimals")
        low = None if "<" in sign or sign == "≤" else bound + (sign == ">")
        high = None if ">" in sign or sign == "≥" else bound - (sign == "<")
        return Constraint(tuple(whole.items()), low, high)

    def _side(self, text: str) -> Sum:
        self._rest = text.strip()
        if re.fullmatch(rf"-\s*(?:{_NUMBER})", self._rest):
            raise self._mistake("a count cannot be negative")
        total = self._sum(depth=0)
        if self._rest:
            raise self._mistake(f"I did not expect {quote(self._rest)}")
        return total

    def _sum(self, depth: int) -> Sum:
        if depth > _MAX_DEPTH:
            raise self._mistake("it has too many brackets")
        total: Sum = {}
        sign = self._take(r"[-+]") or "+"
        while sign:
            total = _add(total, self._term(depth), 1 if sign == "+" else -1)
            sign = self._take(r"[-+]")
        return total

    def _term(self, depth: int) -> Sum:
        times = Fraction(1)
        # A catalogue's name may begin with a digit.
        if not self._name_length(whole_term=True) and re.match(_NUMBER, self._rest):
            times = self._number()
            multiplied = self._take(r"[*×·]") or (not self._name_length() and self._take("x"))
            if not multiplied and re.match(r"[-+)]|$", self._rest):
                return {"": times}
        factor = self._factor(depth)
        if self._take(r"[*×·]"):
            times *= self._number()
        return _add({}, factor, times)

    def _factor(self, depth: int) -> Sum:
        if opening := self._take(r"(?:(?:space|housing)\s*)?\("):
            inner = self._sum(depth + 1)
            if not self._take(r"\)"):
                raise self._mistake("a bracket is not closed")
            housing = self._vocabulary.housing if opening != "(" else {}
            return {name: weight * housing.get(name, 1) for name, weight in inner.items()}
        typed = self._rest[: self._name_length()] or re.split(r"[-+*×()]", self._rest)[0]
        if not squash(typed):
            raise self._mistake("a troop or a number is missing")
        if squash(typed) in ("nan", "inf", "infinity"):
            raise self._mistake("a number must be finite")
        name = self._vocabulary.names.find(typed)
        self._rest = self._rest[len(typed) :].lstrip(" .")
        if name not in self._vocabulary.housing:
            return dict.fromkeys(self._vocabulary.members(name), Fraction(1))
        self._named.append(name)
        return {name: Fraction(1)}

    def _name_length(self, *, whole_term: bool = False) -> int:
        """The longest name that comes next. Names may hold spaces, hyphens and brackets."""
        stretch = re.split(r"[+*×]", self._rest[:60])[0]
        for end in range(len(stretch), 0, -1):
            name, after = stretch[:end], self._rest[end:].lstrip(" .")
            ends_well = name[-1].isalnum() or name[-1] in ")]"
            if (
                ends_well
                and name.count("(") == name.count(")")
                and re.match(r"[-+*×·)]|$", after)
                and not (whole_term and squash(name).isdecimal())
                and self._vocabulary.names.matches(name)
            ):
                return end
        return 0

    def _number(self) -> Fraction:
        digits = self._take(_NUMBER).replace(",", "")
        if not digits:
            raise self._mistake("troops can only be multiplied by a number")
        if len(digits) > 12 or Fraction(digits) > MAX_NUMBER:
            raise self._mistake(f"its numbers can be at most {MAX_NUMBER:,}")
        return Fraction(digits)

    def _take(self, pattern: str) -> str:
        match = re.match(pattern, self._rest, re.IGNORECASE)
        if not match:
            return ""
        self._rest = self._rest[match.end() :].lstrip()
        return match[0]

    def _mistake(self, fault: str) -> Refusal:
        return Refusal(f"I can't use the rule {quote(self._text)}: {fault}. {_EXAMPLE}")


def _add(left: Sum, right: Sum, times: Fraction | int) -> Sum:
    total = defaultdict(Fraction, left)
    for name, weight in right.items():
        total[name] += times * weight
    return dict(total)
