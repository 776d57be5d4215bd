"""The live tracker's message, with a control for everything a spectator needs. Made in a worker."""

from collections.abc import Mapping, Sequence

from cogs.elixir.review import headline, review_data, trust
from cogs.elixir.words import archetype_field, hand_fields, percent
from cogs.runtime.discord.message import MAX_CHOICES, menu_pages
from cogs.runtime.reply import Action, Ask, Button, Choice, Control, Menu, Reply
from solver.common.durations import span
from solver.common.text import counted
from solver.royale.belief.hand import HandBelief
from solver.royale.belief.match import Match
from solver.royale.belief.review import review
from solver.royale.data.cards import Card, all_cards
from solver.royale.data.decks import OTHER, archetype
from solver.royale.data.plays import their_cards

PRESS = "elixir press"
RECENT_PLAYS = 3


def keypad(match: Match, now: float, page: int | None, latest: Sequence[Match]) -> Reply:
    """`page` picks a stretch of the alphabet for the card menu, in place of the likeliest cards."""
    found = review(match.history, match.time(now))
    is_over = match.is_over(now)
    data = review_data(found) | {
        "score": list(match.crowns),
        "running": match.started is not None and not is_over,
        "over": is_over,
    }
    if match.started is None:
        return _ready(match, earlier_matches(latest, now), data)

    recent = ", ".join(map(str, match.history.plays[-RECENT_PLAYS:]))
    lines = [
        f"The match is over, at {match.crowns}." if is_over else f"Score {match.crowns}",
        f"Last: {recent}" if recent else "" if is_over else "Add each card as they play it.",
    ]
    playing = [] if is_over else [*_card_controls(match, found.hand, page), *_live_buttons(match)]
    return Reply(
        headline(found),
        "\n".join(filter(None, [*lines, *found.assumptions])),
        [*hand_fields(found.hand), archetype_field(found.hand)] if found.hand.known else [],
        footer=f"{trust(match.history)} Figures are as of your last press.",
        controls=[*playing, *_match_buttons(match)],
        data=data,
    )


def _ready(match: Match, earlier: Sequence[Control], data: Mapping[str, object]) -> Reply:
    clock = Ask("clock", "What does the clock show? Like 2:15")
    lines = ["Start the clock as it shows 3:00, or use `/elixir track action:start`."]
    if earlier:
        lines.append("Your last match is kept: see it with `/elixir track action:review`.")
    return Reply(
        "Ready to track a match",
        "\n".join(lines),
        controls=[
            Button("Start the clock", _press(match, action="start")),
            Button("Join late", _press(match, action="join"), clock),
            Button("Undo", _press(match, action="undo")),
            *earlier,
        ],
        footer=trust(match.history),
        data=data,
    )


def earlier_matches(
    latest: Sequence[Match], now: float, besides: Match | None = None
) -> list[Menu]:
    """A menu of the kept matches, if there are any."""
    choices = [
        Choice(f"{number}. {_summary(match)}", str(match.id), _age(match, now))
        for number, match in enumerate(latest, 1)
        if not (besides and match.id == besides.id)
    ]
    action = Action(PRESS, {"action": "review"})
    return [Menu("Review another match", action, "match", choices)] if choices else []


def _summary(match: Match) -> str:
    plays = match.history.plays
    label = archetype(card.key for card in their_cards(plays, match.history.deck))
    against = "" if label == OTHER else f" against {label}"
    return f"{match.crowns}{against}, {counted(len(plays), 'play')}"


def _age(match: Match, now: float) -> str:
    return f"{span(max(1, round(now - (match.started or now))))} ago"


def _press(match: Match, **options: str) -> Action:
    return Action(PRESS, {"match": match.id, **options}, replace=True)


def _card_controls(match: Match, hand: HandBelief, page: int | None) -> list[Control]:
    # The cards stay in the order first seen, so that a thumb can learn where each is.
    buttons = [Button(card.name, _press(match, play=card.name)) for card in hand.known]
    if not (unseen := hand.deck.unseen):
        return [*buttons]
    cards = all_cards()
    alphabetical = sorted((cards[key] for key in unseen), key=lambda card: card.name)
    pages = menu_pages(alphabetical)
    offered: Sequence[Card]
    if page is None or page >= len(pages):
        label = "A new card, likeliest first"
        offered = sorted(alphabetical, key=lambda card: -unseen[card.key])[:MAX_CHOICES]
    else:
        label, offered = _span(pages[page]), pages[page]
    choices = [
        Choice(card.name, card.name, f"{percent(unseen[card.key])} to be in their deck")
        for card in offered
    ]
    spans = [Choice(_span(each), str(number)) for number, each in enumerate(pages)]
    return [
        Menu(label, _press(match), "play", choices),
        Menu("Not in that list? Find it from A to Z", _press(match), "page", spans),
        *buttons,
    ]


def _span(cards: Sequence[Card]) -> str:
    return f"{cards[0].name} to {cards[-1].name}"


def _live_buttons(match: Match) -> list[Button]:
    return [
        Button("Ability", _press(match), Ask("ability", "What did the ability cost?")),
        Button(
            "Type a play", _press(match), Ask("play", "Like hog, gain 1, my egolem or 2:51 log")
        ),
        Button("Missed one", _press(match, action="missed")),
        Button("Refresh", _press(match)),
    ]


def _match_buttons(match: Match) -> list[Button]:
    return [
        Button("Undo", _press(match, action="undo")),
        Button("Score", _press(match), Ask("score", "Crowns, your side's first, like 1-0")),
        Button("Review", Action(PRESS, {"match": match.id, "action": "review"})),
        Button("New match", _press(match, action="new")),
    ]
