"""Playing cards, as the strings that go on the wire: rank then suit."""

from collections.abc import Sequence

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
RANK_OF = {card: card[:-1] for card in DECK}
HEIGHT_OF = {card: RANKS.index(rank) for card, rank in RANK_OF.items()}

# Phone keyboards add a variation selector after a suit symbol.
_SUIT_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")


def parse_card(text: str) -> str | None:
    """The card that someone means by `text`, or None."""
    if text in RANK_OF:
        return text
    card = text.strip().translate(_SUIT_SYMBOLS).upper()
    if card.startswith("T"):
        card = "10" + card[1:]
    return card if card in RANK_OF else None


def four_of_a_kind(hand: Sequence[str]) -> str | None:
    """The rank of which a hand of at most five cards holds four."""
    ranks = [RANK_OF[card] for card in hand]
    for rank in ranks[:2]:
        if ranks.count(rank) >= 4:
            return rank
    return None
