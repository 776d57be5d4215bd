import json
import re
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.city.rules.formats import read_city, share_string
from solver.city.rules.grid import CELLS
from solver.common.errors import Refusal
from tests.solver.city.cities import PORT, WOODLAND, any_city, at, planner_link

HEADER = len("[ShareString.1.3]:")


def untagged(city):
    return share_string(city).removesuffix("[/ShareString]")


def with_letter(city, name, letter):
    text, index = share_string(city), HEADER + at(name)
    return text[:index] + letter + text[index + 1 :]


@given(any_city)
def test_both_formats_carry_any_city_there_and_back(city):
    assert read_city(share_string(city)) == read_city(planner_link(city)) == city


@pytest.mark.parametrize("city", [WOODLAND, PORT], ids=["land", "water"])
@pytest.mark.parametrize("form", [share_string, untagged, planner_link])
@pytest.mark.parametrize(
    "setting",
    [
        "```\n{}\n```",
        "`{}`",
        "My city #2: {}, what do you think? See #plans",
        "Try {}.",
        '{{"city": "{}"}}',
        "[map](<{}>)",
        "\ufeffCapital\r\n\r\n{}\r\n",
    ],
)
def test_a_city_is_found_inside_other_text(city, form, setting):
    assert read_city(setting.format(form(city))) == city


@pytest.mark.parametrize(
    "retype",
    [
        str.lower,
        str.upper,
        lambda text: text.replace("1.3", "1.2"),
        lambda text: text.replace("_", "\\_"),
        lambda text: text.replace("_", "-"),
        lambda text: text.replace("--", "—").replace("...", "…"),
        lambda text: "\n".join([text[:HEADER], *textwrap.wrap(text[HEADER:], 21)]),
    ],
    ids=["lower", "upper", "1.2", "escaped", "plain shore", "phone", "by rows"],
)
def test_a_share_string_survives_retyping(retype):
    assert read_city(retype(untagged(PORT))) == PORT


@pytest.mark.parametrize(
    ("cell", "letter"), [("R18", "T"), ("Q17", "-"), ("K5", "B"), ("K11", "-")]
)
def test_fixed_cells_come_from_the_template(cell, letter):
    assert read_city(with_letter(PORT, cell, letter)) == PORT


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_letter(WOODLAND, "F4", "?"), r"unknown letter, “\?”, at F4 \(cell 69\)"),
        (with_letter(WOODLAND, "F4", "R"), "harbour.* at F4.* needs the shore"),
        (with_letter(PORT, "R16", "B"), "barracks.* at R16.* the shore takes"),
        (with_letter(WOODLAND, "F4", ""), "440 cells.* row 4, at J4"),
        (with_letter(WOODLAND, "F4", "--"), "442 cells.* row 4, at L4"),
        (untagged(WOODLAND)[: HEADER + 100], "100 cells.* stops before Q5"),
        (untagged(WOODLAND)[:-1] + ". Thanks", "440 cells.* stops before U21"),
        (untagged(WOODLAND) + "##", "443 cells.* runs on past U21"),
        (re.sub("_(.+?)_", r"\1", share_string(PORT)), "markdown.* code block"),
        (share_string(PORT).replace("];", "]"), ": for a land city or ;"),
        (share_string(PORT).replace("1.3", "2.0"), "1.2 and 1.3"),
        (planner_link(PORT)[:-3], "290 cells.* stops before P20"),
        (planner_link(PORT) + "0", "294 cells"),
        (planner_link(PORT).replace("=W0", "=W9"), "unknown letter, “9”, at D2"),
        (planner_link(PORT).replace("=W", "=0"), "L for a land city"),
        ("my city", "can't find a city"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_damaged_city_is_refused_with_its_position(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_city(text)


@given(
    st.sampled_from([share_string(PORT), untagged(WOODLAND), planner_link(PORT)]),
    st.integers(0, 470),
    st.integers(0, 3),
    st.text(max_size=3),
)
def test_any_damage_gives_a_legal_city_or_a_refusal(text, start, lost, inserted):
    with suppress(Refusal):
        city = read_city(text[:start] + inserted + text[start + lost :])
        assert len(city.cells) == CELLS
        assert not any(city.objection(cell, thing) for cell, thing in enumerate(city.cells))


def test_real_irregular_strings_and_a_real_link_are_read(shared):
    lines = (shared / "city/irregular.txt").read_text().splitlines()
    assert [read_city(line).buildings for line in lines] == [100] * 7
    link = (shared / "city/planner-url.txt").read_text().strip()
    first = json.loads((shared / "city/cities.json").read_text())[0]
    assert read_city(link) == read_city(first["city"])
    assert planner_link(read_city(link)).partition("?")[2] == link.partition("?")[2]
