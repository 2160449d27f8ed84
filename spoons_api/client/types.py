"""The API's views, moves, events and answers. Generated from openapi.yaml by `make generated`."""

from typing import Any, Literal, Never, NotRequired, TypeAlias, TypedDict

# fmt: off

Json: TypeAlias = Any
"""Any JSON value that an app has stored."""


class AddPlayer(TypedDict):
    """Join a table, or rejoin with the token that you left with. A host can also seat a computer or a guest"""
    name: NotRequired[str | None]
    bot: NotRequired[Literal["easy", "standard", "expert"] | None]
    guest: NotRequired[bool | None]
    program: NotRequired[bool | None]
    data: NotRequired[dict[str, Json] | None]
    sitting_out: NotRequired[bool | None]
    user: NotRequired[str | None]


class AdvanceClock(TypedDict):
    """Move a sandbox table's manual clock"""
    advance_ms: NotRequired[int | None]


class BackMove(TypedDict):
    """Take your seat back from the computer"""
    type: Literal["back"]
    round: NotRequired[int | None]


class CardDrawnEvent(TypedDict):
    """A card was drawn or picked up."""
    seq: int
    at: int
    type: Literal["card_drawn"]
    player: str
    left: int
    card: NotRequired[str]


class CardPassedEvent(TypedDict):
    """A card was passed."""
    seq: int
    at: int
    type: Literal["card_passed"]
    player: str
    to: str | None
    waiting: int
    card: NotRequired[str]


class CardPlayedEvent(TypedDict):
    """A card went on a centre pile."""
    seq: int
    at: int
    type: Literal["card_played"]
    player: str
    slot: int
    centre: str
    card: str
    uncovered: str | None


CardSlidEvent = TypedDict("CardSlidEvent", {
    "seq": int,
    "at": int,
    "type": Literal["card_slid"],
    "player": str,
    "from": int,
    "to": int,
    "card": str,
    "uncovered": str | None,
})


class CardsSpatEvent(TypedDict):
    """Each player who has a spit pile turned its top card onto their centre pile."""
    seq: int
    at: int
    type: Literal["cards_spat"]
    cards: dict[str, str]


class OptionChanges(TypedDict):
    """Any of the options of the table's game."""
    pickup: NotRequired[Literal["auto", "manual"] | None]
    pile_order: NotRequired[Literal["oldest", "newest"] | None]
    passing_stops: NotRequired[bool | None]
    false_grab: NotRequired[Literal["letter", "fumble"] | None]
    alert: NotRequired[Literal["loud", "silent"] | None]
    grab_gesture: NotRequired[Literal["tap", "drag"] | None]
    decks: NotRequired[int | None]
    word: NotRequired[str | None]
    spoons: NotRequired[Literal["screen", "table"] | None]
    cards: NotRequired[Literal["screen", "table"] | None]
    peek: NotRequired[bool | None]
    late_join: NotRequired[bool | None]
    ends: NotRequired[Literal["last_in", "first_out"] | None]
    next_dealer: NotRequired[Literal["left", "loser"] | None]
    stock: NotRequired[bool | None]
    wrap: NotRequired[bool | None]
    stack_equal: NotRequired[bool | None]
    spit_ms: NotRequired[int | None]
    max_rounds: NotRequired[int | None]
    idle_ms: NotRequired[int | None]
    next_round_ms: NotRequired[int | None]
    lag_credit_ms: NotRequired[int | None]
    level_lag: NotRequired[bool | None]
    min_move_ms: NotRequired[int | None]
    min_reaction_ms: NotRequired[int | None]


class RoomChanges(TypedDict):
    """Who may join a table, how its games start, and what its people may say."""
    title: NotRequired[str | None]
    locked: NotRequired[bool | None]
    max_players: NotRequired[int | None]
    auto_start: NotRequired[bool | None]
    host_claim_ms: NotRequired[int | None]
    chat: NotRequired[Literal["off", "emoji", "text"] | None]
    data: NotRequired[dict[str, Json] | None]
    listed: NotRequired[bool | None]
    private: NotRequired[bool | None]


class ChangeTable(TypedDict):
    """Change the room settings, reorder the seats or, in the lobby, change the game and its options"""
    game: NotRequired[Literal["spoons", "spit"] | None]
    preset: NotRequired[Literal["classic", "party", "family"] | None]
    options: NotRequired[OptionChanges | None]
    room: NotRequired[RoomChanges | None]
    order: NotRequired[list[str] | None]


class CountdownChangedEvent(TypedDict):
    """The countdown to the next game began, changed or was cancelled, because someone went online or offline."""
    seq: int
    at: int
    type: Literal["countdown_changed"]
    starts_at: int | None


class Deal(TypedDict):
    """The cards of one round, in the fields of its game."""
    hands: NotRequired[dict[str, list[str]] | None]
    stock: NotRequired[list[str] | None]
    dealer: NotRequired[str | None]
    cards: NotRequired[dict[str, list[str]] | None]


class DealRound(TypedDict):
    """Deal the next round now"""
    round: NotRequired[int | None]


class Departed(TypedDict):
    """Someone who has left, and whom `return` can bring back."""
    id: str
    name: str
    kind: Literal["human", "bot", "guest"]


class DrawMove(TypedDict):
    """Draw from the stock, or from your pile"""
    type: Literal["draw"]
    round: NotRequired[int | None]


class SaidEvent(TypedDict):
    """A player said something. A lone emoji is public. Other text goes only to hosts and to the players seated then."""
    seq: int
    at: int
    type: Literal["said"]
    player: str
    text: str


class GameReopenedEvent(TypedDict):
    """A finished game is in play again, because the host corrected its score."""
    seq: int
    at: int
    type: Literal["game_reopened"]


class HostMovedEvent(TypedDict):
    """Another device has got the host token, by redeeming a transfer's code."""
    seq: int
    at: int
    type: Literal["host_moved"]


class PlayerJoinedEvent(TypedDict):
    """A player joined the table. Someone who has been at the table before gets the same id again."""
    seq: int
    at: int
    type: Literal["player_joined"]
    player: str
    name: str


class PlayerRenamedEvent(TypedDict):
    """A player has a new name."""
    seq: int
    at: int
    type: Literal["player_renamed"]
    player: str
    name: str


class PlayerChangedEvent(TypedDict):
    """A player's `ready`, `data`, `sitting_out` or `host` changed."""
    seq: int
    at: int
    type: Literal["player_changed"]
    player: str
    ready: bool
    data: dict[str, Json]
    sitting_out: bool
    host: bool


class PlayerLeftEvent(TypedDict):
    """A player left or was removed."""
    seq: int
    at: int
    type: Literal["player_left"]
    player: str


class PlayerAwayEvent(TypedDict):
    """A computer is standing in for a person."""
    seq: int
    at: int
    type: Literal["player_away"]
    player: str


class PlayerBackEvent(TypedDict):
    """A person has taken their seat back."""
    seq: int
    at: int
    type: Literal["player_back"]
    player: str


class PlayerOutEvent(TypedDict):
    """A player is out of the game."""
    seq: int
    at: int
    type: Literal["player_out"]
    player: str


class TokenReplacedEvent(TypedDict):
    """A player has a new token, by a transfer or by being seated again. The old token no longer works."""
    seq: int
    at: int
    type: Literal["token_replaced"]
    player: str


class HostClaimedEvent(TypedDict):
    """A player has made themselves a host, since every host was offline."""
    seq: int
    at: int
    type: Literal["host_claimed"]
    player: str


class HostTokenReplacedEvent(TypedDict):
    """There is a new host token. The old one no longer works, and no player is a host any more."""
    seq: int
    at: int
    type: Literal["host_token_replaced"]


class TableChangedEvent(TypedDict):
    """The table's room settings, game, options or seating order changed."""
    seq: int
    at: int
    type: Literal["table_changed"]


class GameStartedEvent(TypedDict):
    """The game began."""
    seq: int
    at: int
    type: Literal["game_started"]


class GameResumedEvent(TypedDict):
    """The game has resumed, and its timers are running again."""
    seq: int
    at: int
    type: Literal["game_resumed"]


class GamePausedEvent(TypedDict):
    """The game is paused, and its timers have stopped."""
    seq: int
    at: int
    type: Literal["game_paused"]
    by: Literal["host", "idle"]


class PauseAskedEvent(TypedDict):
    """At a table of strangers, a host has asked for a pause. It begins when the round ends."""
    seq: int
    at: int
    type: Literal["pause_asked"]


class PauseCalledOffEvent(TypedDict):
    """A host cancelled a pause that was waiting for the round to end."""
    seq: int
    at: int
    type: Literal["pause_called_off"]


class PlayerResult(TypedDict):
    """How one player did in a game."""
    player: str
    name: str
    place: int
    won: bool
    forfeit: bool
    rounds_away: int


class GameOverEvent(TypedDict):
    """The game ended."""
    seq: int
    at: int
    type: Literal["game_over"]
    winner: str | None
    results: list[PlayerResult]


class WinnerChangedEvent(TypedDict):
    """The host corrected the winner of an earlier game."""
    seq: int
    at: int
    type: Literal["winner_changed"]
    game_number: int
    winner: str | None
    results: list[PlayerResult]


class RematchEvent(TypedDict):
    """The table is back in the lobby."""
    seq: int
    at: int
    type: Literal["rematch"]


class TableRetiredEvent(TypedDict):
    """The table's log is full. The table can now only be closed, and its records can still be read."""
    seq: int
    at: int
    type: Literal["table_retired"]


class TableClosedEvent(TypedDict):
    """The table was closed for good."""
    seq: int
    at: int
    type: Literal["table_closed"]


class FumbledEvent(TypedDict):
    """You grabbed or slapped too early, and must wait a second."""
    seq: int
    at: int
    type: Literal["fumbled"]
    player: str


class FumbleOverEvent(TypedDict):
    """The wait that followed your fumble has ended, so you may grab or slap again."""
    seq: int
    at: int
    type: Literal["fumble_over"]
    player: str


class PlayerReturnedEvent(TypedDict):
    """Someone who left during this game is back. With real spoons they play on; otherwise their forfeit stands."""
    seq: int
    at: int
    type: Literal["player_returned"]
    player: str


class SpoonsRoundDealtEvent(TypedDict):
    """A round began."""
    seq: int
    at: int
    type: Literal["round_dealt"]
    round: int
    dealer: str
    stock: int
    hand: NotRequired[list[str]]


class SpitRoundDealtEvent(TypedDict):
    """A round began."""
    seq: int
    at: int
    type: Literal["round_dealt"]
    round: int
    dealer: NotRequired[Never]
    stock: NotRequired[Never]
    hand: NotRequired[Never]


RoundDealtEvent: TypeAlias = (
    SpoonsRoundDealtEvent | SpitRoundDealtEvent
)


class StockRecycledEvent(TypedDict):
    """The stock ran out, so the trash was shuffled to make a new stock."""
    seq: int
    at: int
    type: Literal["stock_recycled"]
    stock: int


class SpoonTakenEvent(TypedDict):
    """A player took a spoon. With `peek`, only the taker and those who are looking at the spoons are told."""
    seq: int
    at: int
    type: Literal["spoon_taken"]
    player: str
    left: int | None
    alert: bool


class GrabQueuedEvent(TypedDict):
    """Your grab was received, and is waiting for the race to be decided."""
    seq: int
    at: int
    type: Literal["grab_queued"]
    player: str


class Spoons(TypedDict):
    """The spoons in the middle."""
    total: int
    left: int
    holders: list[str]


class PeekStartedEvent(TypedDict):
    """You began to look at the covered spoons."""
    seq: int
    at: int
    type: Literal["peek_started"]
    player: str
    spoons: Spoons


class PeekEndedEvent(TypedDict):
    """Your look at the covered spoons is over."""
    seq: int
    at: int
    type: Literal["peek_ended"]
    player: str


class PeekReadyEvent(TypedDict):
    """You may look at the covered spoons again."""
    seq: int
    at: int
    type: Literal["peek_ready"]
    player: str


class Grab(TypedDict):
    """One player's grab in the race for the spoons."""
    player: str
    ms: int
    spoon: bool
    credit_ms: NotRequired[int]


class SpoonsResult(TypedDict):
    """How a round of Spoons ended."""
    reason: Literal["no_spoon", "false_grab", "stall", "void"]
    loser: str | None
    letter: str | None
    grabs: list[Grab]
    hands: dict[str, list[str]]


class SpoonsRoundEndedEvent(TypedDict):
    """A round ended."""
    seq: int
    at: int
    type: Literal["round_ended"]
    round: int
    result: SpoonsResult


class Slap(TypedDict):
    """One player's slap in the race for the smaller pile."""
    player: str
    ms: int
    credit_ms: NotRequired[int]


class SpitResult(TypedDict):
    """How a round of Spit ended."""
    reason: Literal["slap", "outright", "void"]
    cleared: str | None
    claimed_by: str | None
    slaps: list[Slap]
    cards: dict[str, int]


class SpitRoundEndedEvent(TypedDict):
    """A round ended."""
    seq: int
    at: int
    type: Literal["round_ended"]
    round: int
    result: SpitResult


RoundEndedEvent: TypeAlias = (
    SpoonsRoundEndedEvent | SpitRoundEndedEvent
)


class ResultCorrectedEvent(TypedDict):
    """The host corrected the result of a round."""
    seq: int
    at: int
    type: Literal["result_corrected"]
    round: int
    result: SpoonsResult


class ScoreSetEvent(TypedDict):
    """The host set a player's score."""
    seq: int
    at: int
    type: Literal["score_set"]
    player: str
    letters: str
    change: int
    after_round: int | None


class SpitCalledEvent(TypedDict):
    """Neither player can play, so at `spit_at` each will turn a spit card onto their centre pile."""
    seq: int
    at: int
    type: Literal["spit_called"]
    spit_at: int


class SpitCalledOffEvent(TypedDict):
    """The coming spit is cancelled, because a slide made a play possible."""
    seq: int
    at: int
    type: Literal["spit_called_off"]


class SlapOpenedEvent(TypedDict):
    """No more cards can be played in this round, so the race to slap a centre pile has begun."""
    seq: int
    at: int
    type: Literal["slap_opened"]


class SlapQueuedEvent(TypedDict):
    """Your slap was received, and is waiting for the race to be decided."""
    seq: int
    at: int
    type: Literal["slap_queued"]
    player: str


Event: TypeAlias = (
    SaidEvent | CountdownChangedEvent | GameReopenedEvent | HostMovedEvent | PlayerJoinedEvent | PlayerRenamedEvent |
    PlayerChangedEvent | PlayerLeftEvent | PlayerAwayEvent | PlayerBackEvent | PlayerOutEvent | TokenReplacedEvent |
    HostClaimedEvent | HostTokenReplacedEvent | TableChangedEvent | GameStartedEvent | GameResumedEvent |
    GamePausedEvent | PauseAskedEvent | PauseCalledOffEvent | GameOverEvent | WinnerChangedEvent | RematchEvent |
    TableRetiredEvent | TableClosedEvent | FumbledEvent | FumbleOverEvent | PlayerReturnedEvent | RoundDealtEvent |
    CardDrawnEvent | CardPassedEvent | StockRecycledEvent | SpoonTakenEvent | GrabQueuedEvent | PeekStartedEvent |
    PeekEndedEvent | PeekReadyEvent | RoundEndedEvent | ResultCorrectedEvent | ScoreSetEvent | CardPlayedEvent |
    CardSlidEvent | SpitCalledEvent | SpitCalledOffEvent | CardsSpatEvent | SlapOpenedEvent | SlapQueuedEvent
)


class Room(TypedDict):
    """Who may join a table, how its games start, and what its people may say."""
    title: str | None
    locked: bool
    max_players: int | None
    auto_start: bool
    host_claim_ms: int | None
    chat: Literal["off", "emoji", "text"]
    data: dict[str, Json]
    listed: bool
    private: bool


class SpoonsOptions(TypedDict):
    idle_ms: int
    next_round_ms: int
    lag_credit_ms: int
    level_lag: bool
    min_move_ms: int
    min_reaction_ms: int
    pickup: Literal["auto", "manual"]
    pile_order: Literal["oldest", "newest"]
    passing_stops: bool
    false_grab: Literal["letter", "fumble"]
    alert: Literal["loud", "silent"]
    grab_gesture: Literal["tap", "drag"]
    decks: int | None
    word: str
    spoons: Literal["screen", "table"]
    cards: Literal["screen", "table"]
    peek: bool
    late_join: bool
    ends: Literal["last_in", "first_out"]
    next_dealer: Literal["left", "loser"]
    stock: bool


class SpoonsPlayer(TypedDict):
    id: str
    name: str
    kind: Literal["human", "bot", "guest"]
    level: Literal["easy", "standard", "expert"] | None
    out: bool
    away: bool
    left: bool
    ready: bool
    program: bool
    data: dict[str, Json]
    sitting_out: bool
    host: bool
    benched: bool
    forfeit: bool
    user: NotRequired[str | None]
    letters: str


class SpoonsSeat(TypedDict):
    cards: int
    waiting: int


class SpoonsRound(TypedDict):
    """A round of Spoons."""
    number: int
    in_game: int
    next_round_at: int | None
    phase: Literal["passing", "scramble", "over"]
    dealer: str
    stock: int
    trash: int
    seats: dict[str, SpoonsSeat]
    spoons: Spoons | None
    result: SpoonsResult | None
    correctable_round: NotRequired[int | None]


class Peek(TypedDict):
    until: int | None
    ready_at: int | None


class SpoonsYou(TypedDict):
    """The part of a view that is for this caller alone."""
    can: list[Literal["back", "draw", "pass", "grab", "peek", "unpeek", "play", "slide", "slap"]]
    player: str | None
    host: bool
    blind: bool
    host_can: NotRequired[list[str]]
    departed: NotRequired[list[Departed]]
    hand: list[str]
    four_of_a_kind: str | None
    grab: Literal["queued", "taken"] | None
    peek: Peek | None
    plays: NotRequired[Never]
    slides: NotRequired[Never]


class SpoonsView(TypedDict):
    """A table, as one caller may see it."""
    id: str
    game: Literal["spoons"]
    game_number: int
    status: Literal["lobby", "playing", "paused", "finished"]
    paused_by: Literal["host", "idle"] | None
    pausing: bool
    join_url: str
    sandbox: bool
    match: bool
    room: Room
    starts_at: int | None
    options: SpoonsOptions
    players: list[SpoonsPlayer]
    winner: str | None
    winners: list[str]
    now: int
    round: SpoonsRound | None
    seq: int
    you: SpoonsYou | None


class SpitOptions(TypedDict):
    idle_ms: int
    next_round_ms: int
    lag_credit_ms: int
    level_lag: bool
    min_move_ms: int
    min_reaction_ms: int
    wrap: bool
    stack_equal: bool
    spit_ms: int
    max_rounds: int | None


class SpitPlayer(TypedDict):
    id: str
    name: str
    kind: Literal["human", "bot", "guest"]
    level: Literal["easy", "standard", "expert"] | None
    out: bool
    away: bool
    left: bool
    ready: bool
    program: bool
    data: dict[str, Json]
    sitting_out: bool
    host: bool
    benched: bool
    forfeit: bool
    user: NotRequired[str | None]
    letters: NotRequired[Never]


class Pile(TypedDict):
    top: str | None
    count: int
    face_up: NotRequired[int]


class SpitSeat(TypedDict):
    slots: list[Pile]
    spit: int


class SpitRound(TypedDict):
    """A round of Spit."""
    number: int
    in_game: int
    next_round_at: int | None
    phase: Literal["playing", "slap", "over"]
    spit_at: int | None
    seats: dict[str, SpitSeat]
    centre: dict[str, Pile]
    result: SpitResult | None


class LegalPlay(TypedDict):
    slot: int
    centre: str


LegalSlide = TypedDict("LegalSlide", {
    "from": int,
    "to": int,
})


class SpitYou(TypedDict):
    """The part of a view that is for this caller alone."""
    can: list[Literal["back", "draw", "pass", "grab", "peek", "unpeek", "play", "slide", "slap"]]
    player: str | None
    host: bool
    blind: bool
    host_can: NotRequired[list[str]]
    departed: NotRequired[list[Departed]]
    grab: Literal["queued", "taken"] | None
    plays: list[LegalPlay]
    slides: list[LegalSlide]
    hand: NotRequired[Never]
    four_of_a_kind: NotRequired[Never]
    peek: NotRequired[Never]


class SpitView(TypedDict):
    """A table, as one caller may see it."""
    id: str
    game: Literal["spit"]
    game_number: int
    status: Literal["lobby", "playing", "paused", "finished"]
    paused_by: Literal["host", "idle"] | None
    pausing: bool
    join_url: str
    sandbox: bool
    match: bool
    room: Room
    starts_at: int | None
    options: SpitOptions
    players: list[SpitPlayer]
    winner: str | None
    winners: list[str]
    now: int
    round: SpitRound | None
    seq: int
    you: SpitYou | None


View: TypeAlias = (
    SpoonsView | SpitView
)


class PlayerPresence(TypedDict):
    online: bool
    rtt_ms: int | None


class HostPresence(TypedDict):
    online: bool


class Presence(TypedDict):
    """Who is connected. It is not part of the view, and changes no `seq`."""
    players: dict[str, PlayerPresence]
    host: HostPresence
    spectators: int


class EventPage(TypedDict):
    events: list[Event]
    seq: int
    table: View
    presence: NotRequired[Presence]


class FindMatch(TypedDict):
    """Get a seat at a table with strangers who want the same game"""
    name: str
    game: NotRequired[Literal["spoons", "spit"] | None]
    players: NotRequired[int | None]
    program: NotRequired[bool | None]
    data: NotRequired[dict[str, Json] | None]
    user: NotRequired[str | None]
    pool: NotRequired[str | None]


class FinishedGame(TypedDict):
    number: int
    game: Literal["spoons", "spit"]
    winner: str | None
    started_at: int
    ended_at: int
    places: dict[str, int]
    results: list[PlayerResult]


class GrabMove(TypedDict):
    """Grab a spoon"""
    type: Literal["grab"]
    round: NotRequired[int]
    reaction_ms: NotRequired[float | None]


class GrabOutcome(TypedDict):
    result: Literal["taken", "queued", "late", "false_grab", "fumbled"]
    table: View


class Health(TypedDict):
    status: Literal["ok"]


class HostToken(TypedDict):
    host_token: str


class Matched(TypedDict):
    player: str
    token: str
    table: View


class OfferTransfer(TypedDict):
    """Get a code that moves a seat, or the host's role, to another device"""
    seat: str
    join_url: NotRequired[str | None]


class SandboxRequest(TypedDict):
    """Makes a table for testing, with known deals or a clock that the caller moves."""
    seed: NotRequired[int | None]
    deals: NotRequired[list[Deal] | None]
    clock: NotRequired[Literal["real", "manual"] | None]
    rtt_ms: NotRequired[dict[str, int] | None]


class OpenTable(TypedDict):
    """Open a table"""
    game: NotRequired[Literal["spoons", "spit"] | None]
    preset: NotRequired[Literal["classic", "party", "family"] | None]
    options: NotRequired[OptionChanges | None]
    room: NotRequired[RoomChanges | None]
    name: NotRequired[str | None]
    program: NotRequired[bool | None]
    data: NotRequired[dict[str, Json] | None]
    user: NotRequired[str | None]
    bots: NotRequired[list[Literal["easy", "standard", "expert"]] | None]
    start: NotRequired[bool | None]
    join_url: NotRequired[str | None]
    sandbox: NotRequired[SandboxRequest | None]


class Opened(TypedDict):
    """A new table. If the request gave a `name`, `table` is that player's view. Otherwise it is the host's view."""
    host_token: str
    player: NotRequired[str]
    token: NotRequired[str]
    table: View


class Outcome(TypedDict):
    result: Literal["ok"]
    table: View


class PassMove(TypedDict):
    """Pass a card to the left"""
    type: Literal["pass"]
    card: str
    round: NotRequired[int | None]


class PeekMove(TypedDict):
    """Look at the covered spoons"""
    type: Literal["peek"]
    round: NotRequired[int | None]


class PlayAgain(TypedDict):
    """Go back to the lobby with the same players"""
    game_number: NotRequired[int | None]


class PlayMove(TypedDict):
    """Play a top card on a centre pile"""
    type: Literal["play"]
    slot: int
    centre: str
    card: NotRequired[str | None]
    round: NotRequired[int | None]


Player: TypeAlias = (
    SpoonsPlayer | SpitPlayer
)


class PlayerStanding(TypedDict):
    id: str
    name: str
    games: int
    wins: int
    forfeits: int
    wins_with_rounds_away: int


class Problem(TypedDict):
    """An error, in the Problem Details format of RFC 9457."""
    type: str
    title: str
    status: int
    code: Literal["bad_json", "bad_request", "bad_token", "bad_key", "host_only", "opener_only", "players_only",
        "no_such_table", "no_such_player", "no_such_round", "no_such_transfer", "not_found", "method_not_allowed",
        "too_slow", "not_allowed", "table_full", "table_locked", "host_present", "player_present", "already_started",
        "name_taken", "too_few_players", "not_playing", "paused", "wrong_round", "player_out", "round_over",
        "round_not_over", "card_not_held", "too_soon", "passing_stopped", "hand_full", "nothing_to_draw", "draw_first",
        "already_passed", "spoons_covered", "peek_not_ready", "result_final", "already_reported", "does_not_fit",
        "slot_empty", "slot_taken", "too_far_behind", "too_large", "invalid", "key_reused", "rate_limited",
        "internal_error", "store_unavailable", "server_full"]
    detail: str
    errors: NotRequired[dict[str, list[str]]]
    retry_after: NotRequired[int]


class RedeemTransfer(TypedDict):
    """Use a transfer's code to take over a seat, or to get the host token"""
    code: str


class Redeemed(TypedDict):
    """A seat's transfer code gives `player` and `token`. A code for the host's role gives `host_token`."""
    player: NotRequired[str]
    token: NotRequired[str]
    host_token: NotRequired[str]


class RenamePlayer(TypedDict):
    """Rename a player, or change whether they are ready, sitting out or a host"""
    name: NotRequired[str | None]
    ready: NotRequired[bool | None]
    data: NotRequired[dict[str, Json] | None]
    sitting_out: NotRequired[bool | None]
    host: NotRequired[bool | None]
    letters: NotRequired[int | None]


RoundResult: TypeAlias = (
    SpoonsResult | SpitResult
)


class Replay(TypedDict):
    """A finished round with every card shown. Its events are numbered from 1."""
    number: int
    sandbox: bool
    deal: Deal
    events: list[Event]
    result: RoundResult
    corrections: list[Event]


class Report(TypedDict):
    """Report or correct how a round with real spoons ended"""
    loser: str | None
    reason: NotRequired[Literal["no_spoon", "false_grab", "void"] | None]
    correct: NotRequired[bool | None]
    was: NotRequired[str | None]


class ReturnPlayer(TypedDict):
    """Bring back someone who left. During a game, this works only with real spoons"""
    join_url: NotRequired[str | None]


class TransferCode(TypedDict):
    code: str
    expires_at: int
    url: str
    qr: str


class Returned(TypedDict):
    player: str
    transfer: TransferCode | None


Round: TypeAlias = (
    SpoonsRound | SpitRound
)


class Say(TypedDict):
    """Say something to the table"""
    text: str


class SpoonsScorecardRound(TypedDict):
    reason: Literal["no_spoon", "false_grab", "stall", "void"]
    loser: str | None
    letter: str | None
    grabs: list[Grab]
    hands: dict[str, list[str]]
    number: int
    dealer: str
    letters: dict[str, str]
    in_game: int
    ended_at: int
    dealt_in: list[str]


class SpoonsScorecard(TypedDict):
    sandbox: bool
    kept_until: int
    game: Literal["spoons"]
    game_number: int
    players: list[SpoonsPlayer]
    winner: str | None
    winner_was: list[str] | None
    host_scored: bool
    results: list[PlayerResult]
    rounds: list[SpoonsScorecardRound]
    adjustments: list[Event]


class SpitScorecardRound(TypedDict):
    reason: Literal["slap", "outright", "void"]
    cleared: str | None
    claimed_by: str | None
    slaps: list[Slap]
    cards: dict[str, int]
    number: int
    in_game: int
    ended_at: int


class SpitScorecard(TypedDict):
    sandbox: bool
    kept_until: int
    game: Literal["spit"]
    game_number: int
    players: list[SpitPlayer]
    winner: str | None
    winner_was: list[str] | None
    host_scored: bool
    results: list[PlayerResult]
    rounds: list[SpitScorecardRound]
    adjustments: list[Event]


Scorecard: TypeAlias = (
    SpoonsScorecard | SpitScorecard
)


class Seated(TypedDict):
    """The player who was seated. `token` is left out for a computer or a guest."""
    player: str
    token: NotRequired[str]
    table: View


class SetWinner(TypedDict):
    """Correct the winner of an earlier game that was played with real spoons"""
    player: str | None


class SlapMove(TypedDict):
    """Slap the smaller centre pile"""
    type: Literal["slap"]
    round: NotRequired[int]
    reaction_ms: NotRequired[float | None]


class SlapOutcome(TypedDict):
    result: Literal["queued", "late", "fumbled"]
    table: View


SlideMove = TypedDict("SlideMove", {
    "type": Literal["slide"],
    "from": int,
    "to": int,
    "round": NotRequired[int | None],
})


class Standings(TypedDict):
    sandbox: bool
    kept_until: int
    games: list[FinishedGame]
    players: list[PlayerStanding]


class StartGame(TypedDict):
    """Start the game"""
    fill_to: NotRequired[int | None]
    level: NotRequired[Literal["easy", "standard", "expert"] | None]


class Step(TypedDict):
    """An event of a replay, and the state after it."""
    event: Event
    round: Round
    cards: dict[str, list[str]]


class StepPage(TypedDict):
    sandbox: bool
    steps: list[Step]
    next: int | None


class Summary(TypedDict):
    """A table, as lists show it."""
    id: str
    game: Literal["spoons", "spit"]
    status: Literal["lobby", "playing", "paused", "finished"]
    title: str | None
    players: int
    max_players: int
    opened_at: int
    room: NotRequired[Room]


class TableList(TypedDict):
    """A page of tables, the newest first."""
    tables: list[Summary]
    next: str | None


class UnpeekMove(TypedDict):
    """Stop looking at the covered spoons early"""
    type: Literal["unpeek"]
    round: NotRequired[int | None]


class WebhookPlayer(TypedDict):
    id: str
    name: str
    user: str | None


class WebhookData(TypedDict):
    table: str
    opened_at: int
    game: Literal["spoons", "spit"]
    game_number: int
    sandbox: bool
    event: Event
    players: list[WebhookPlayer]
    room: Room


class WebhookMessage(TypedDict):
    """The body of a webhook request."""
    type: str
    timestamp: str
    data: WebhookData


You: TypeAlias = (
    SpoonsYou | SpitYou
)


Move: TypeAlias = (
    BackMove | DrawMove | PassMove | GrabMove | PeekMove | UnpeekMove | PlayMove | SlideMove | SlapMove
)


class SpoonsStrategyView(TypedDict):
    """A seat's view, with the events that the seat was shown since its strategy was last asked."""
    id: str
    game: Literal["spoons"]
    game_number: int
    status: Literal["lobby", "playing", "paused", "finished"]
    paused_by: Literal["host", "idle"] | None
    pausing: bool
    join_url: str
    sandbox: bool
    match: bool
    room: Room
    starts_at: int | None
    options: SpoonsOptions
    players: list[SpoonsPlayer]
    winner: str | None
    winners: list[str]
    now: int
    round: SpoonsRound | None
    seq: int
    you: SpoonsYou | None
    events: list[Event]


class SpitStrategyView(TypedDict):
    """A seat's view, with the events that the seat was shown since its strategy was last asked."""
    id: str
    game: Literal["spit"]
    game_number: int
    status: Literal["lobby", "playing", "paused", "finished"]
    paused_by: Literal["host", "idle"] | None
    pausing: bool
    join_url: str
    sandbox: bool
    match: bool
    room: Room
    starts_at: int | None
    options: SpitOptions
    players: list[SpitPlayer]
    winner: str | None
    winners: list[str]
    now: int
    round: SpitRound | None
    seq: int
    you: SpitYou | None
    events: list[Event]


StrategyView: TypeAlias = (
    SpoonsStrategyView | SpitStrategyView
)
