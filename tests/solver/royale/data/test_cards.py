"""The card table."""

from solver.royale.data.cards import all_cards, cards_called, find_card


def test_every_card_answers_to_its_name_key_and_nicknames():
    for card in all_cards().values():
        assert find_card(card.name.upper()) == find_card(card.key) == card
        assert all(card in cards_called(nickname) for nickname in card.nicknames)
