"""The house rules that a table of Spoons can choose."""

import unicodedata
from typing import Annotated, Literal

from ...engine.declare.fields import Checked, Example
from ...engine.declare.refusals import invalid
from ...engine.table.options import SharedOptions

TWO_DECKS_FROM = 12
LONGEST_WORD = 12


def _clean_word(text: str) -> str:
    word = unicodedata.normalize("NFC", text.strip().upper())
    if not (word.isalpha() and len(word) <= LONGEST_WORD):
        raise ValueError("Must be 1 to 12 letters, such as PIG.")
    return word


class HouseRules(SharedOptions):
    """The options that a preset sets."""

    pickup: Annotated[
        Literal["auto", "manual"], "`auto`: a passed card is picked up for you. The dealer must `draw`."
    ] = "auto"
    pile_order: Annotated[Literal["oldest", "newest"], "Which of the cards passed to you is drawn first."] = "oldest"
    passing_stops: Annotated[bool, "Passing stops when the first spoon goes."] = False
    false_grab: Annotated[Literal["letter", "fumble"], "What a grab without four of a kind costs."] = "letter"
    alert: Annotated[Literal["loud", "silent"], "Whether clients flash and sound for the first spoon."] = "loud"
    grab_gesture: Annotated[Literal["tap", "drag"], "How clients should have players grab a spoon."] = "tap"
    decks: Annotated[Literal[1, 2] | None, "Null means one deck, or two with 12 or more players."] = None


Place = Literal["screen", "table"]


class SpoonsOptions(HouseRules):
    word: Annotated[str, Checked(_clean_word), Example("PIG"), "1 to 12 letters. Whoever spells it is out."] = "SPOONS"
    spoons: Annotated[Place, "`table`: the spoons are real, and the host reports each round."] = "screen"
    cards: Annotated[Place, "`table`: the cards are real too, and the service keeps the score."] = "screen"
    peek: Annotated[bool, "The spoons are covered, and players look for 2 s at a time."] = False
    late_join: Annotated[bool, "Players may join a game in progress."] = False
    ends: Annotated[
        Literal["last_in", "first_out"],
        "`first_out`: the game ends when someone spells the word, and the fewest letters win.",
    ] = "last_in"
    next_dealer: Annotated[Literal["left", "loser"], "Who deals after someone takes a letter."] = "left"
    stock: Annotated[
        bool,
        "False plays the variant Pig: the pack has one rank for each player, and all of it is dealt. "
        "Everyone passes one of their four cards, and then all pick up at once.",
    ] = True

    @property
    def is_sudden_death(self) -> bool:
        """Whether one lost round puts a player out. The word's one letter then means nothing to the players."""
        return len(self.word) == 1

    def deck_count(self, players: int) -> int:
        if not self.stock:
            return 1
        return self.decks or (2 if players >= TWO_DECKS_FROM else 1)


PRESETS = {
    "classic": HouseRules(),
    "party": HouseRules(
        pickup="manual", pile_order="newest", false_grab="fumble", passing_stops=True, grab_gesture="drag"
    ),
    "family": HouseRules(pickup="manual", pile_order="newest", false_grab="fumble", alert="silent", decks=1),
}


def check_options(options: SpoonsOptions) -> None:
    if options.cards == "table" and options.spoons != "table":
        raise invalid("options.cards", "Real cards need real spoons. Set `spoons: table` too.")
    if options.peek and options.spoons == "table":
        raise invalid("options.peek", "Real spoons cannot be covered. Turn off `peek`, or use `spoons: screen`.")
    if options.peek and options.passing_stops:
        raise invalid("options.peek", "`passing_stops` would show that a spoon has gone. Turn one of them off.")
