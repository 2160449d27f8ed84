// Generated from openapi.yaml by `make generated`.

export interface components {
  schemas: {
    /** @description Join a table, or rejoin with the token that you left with. A host can also seat a computer or a guest */
    AddPlayer: {
      /**
       * @description Required, except for a computer or for someone who is rejoining. 1 to 24 graphemes, in any script; unique at the table, ignoring case, width and spacing.
       * @example Ash
       */
      name?: string | null;
      /**
       * @description Host only: seats a computer of this level.
       * @enum {string|null}
       */
      bot?: 'easy' | 'standard' | 'expert' | null;
      /** @description Host only: seats someone who has no device, at a table that only keeps the score. */
      guest?: boolean | null;
      /** @description Says that a script plays this seat. */
      program?: boolean | null;
      /** @description The app's own JSON, 512 bytes at most, replaced whole. Public. */
      data?: {
        [key: string]: unknown;
      } | null;
      /** @description Join without playing. This works even if the table is full or a game is on. */
      sitting_out?: boolean | null;
      /** @description Your own id for this person, up to 128 bytes. Needs the operator's key. At a table, one id is one player. */
      user?: string | null;
    };
    /** @description Move a sandbox table's manual clock */
    AdvanceClock: {
      /** @description How far to move the clock. If omitted, the clock moves to the next deadline. */
      advance_ms?: number | null;
    };
    /** @description Take your seat back from the computer */
    BackFrame: {
      /** @enum {string} */
      type: 'back';
      /**
       * @description Echoed in the reply.
       * @example 7
       */
      id?: unknown;
      /** @description An idempotency key, shared with the `Idempotency-Key` header. */
      key?: string | null;
      /** @description The round that the move is meant for. */
      round?: number | null;
    };
    /** @description Take your seat back from the computer */
    BackMove: {
      /** @description The round that the move is meant for. */
      round?: number | null;
    };
    /** @description A card was drawn or picked up. */
    CardDrawnEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'card_drawn';
      /** @example p1 */
      player: string;
      /** @description How many cards remain in the stock or pile that it came from. */
      left: number;
      /**
       * @description Sent to that player only, and not while they are `blind`.
       * @example 9H
       * @example 10D
       */
      card?: string;
    };
    /** @description A card was passed. */
    CardPassedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'card_passed';
      /** @example p1 */
      player: string;
      /**
       * @description Null for the trash.
       * @example p1
       */
      to: string | null;
      /** @description How many cards are now in that pile. */
      waiting: number;
      /**
       * @description Sent to that player only, and not while they are `blind`.
       * @example 9H
       * @example 10D
       */
      card?: string;
    };
    /** @description A card went on a centre pile. */
    CardPlayedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'card_played';
      /** @example p1 */
      player: string;
      slot: number;
      /**
       * @description The player whose centre pile it is.
       * @example p1
       */
      centre: string;
      /**
       * @example 9H
       * @example 10D
       */
      card: string;
      /**
       * @description The new top card of the slot that `card` left, or null if that slot is empty.
       * @example 9H
       * @example 10D
       */
      uncovered: string | null;
    };
    /** @description A card slid into an empty slot, or onto a card of its rank. */
    CardSlidEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'card_slid';
      /** @example p1 */
      player: string;
      from: number;
      /** @description An empty slot or, with `stack_equal`, one whose top card has the same rank. */
      to: number;
      /**
       * @example 9H
       * @example 10D
       */
      card: string;
      /**
       * @description The new top card of the slot that `card` left, or null if that slot is empty.
       * @example 9H
       * @example 10D
       */
      uncovered: string | null;
    };
    /** @description Each player who has a spit pile turned its top card onto their centre pile. */
    CardsSpatEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'cards_spat';
      /** @description By player id. */
      cards: {
        [key: string]: string;
      };
    };
    /** @description Change the room settings, reorder the seats or, in the lobby, change the game and its options */
    ChangeTable: {
      /** @enum {string|null} */
      game?: 'spoons' | 'spit' | null;
      /**
       * @description A named set of options. Any `options` that you also send override it.
       * @enum {string|null}
       */
      preset?: 'classic' | 'party' | 'family' | null;
      options?: components['schemas']['OptionChanges'] | null;
      /** @description The room settings to change. Any that you omit stay as they are. */
      room?: components['schemas']['RoomChanges'] | null;
      /** @description Every player's id, in passing order, including those who sit out. */
      order?: string[] | null;
    };
    ClientFrame:
      | components['schemas']['HelloFrame']
      | components['schemas']['PingFrame']
      | components['schemas']['BackFrame']
      | components['schemas']['SayFrame']
      | components['schemas']['DrawFrame']
      | components['schemas']['PassFrame']
      | components['schemas']['GrabFrame']
      | components['schemas']['PeekFrame']
      | components['schemas']['UnpeekFrame']
      | components['schemas']['PlayFrame']
      | components['schemas']['SlideFrame']
      | components['schemas']['SlapFrame'];
    /** @description The countdown to the next game began, changed or was cancelled, because someone went online or offline. */
    CountdownChangedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'countdown_changed';
      starts_at: number | null;
    };
    /** @description The cards of one round, in the fields of its game. */
    Deal: {
      /** @description By player id. */
      hands?: {
        [key: string]: string[];
      } | null;
      /** @description Top card first. Unnamed cards are shuffled and go underneath. */
      stock?: string[] | null;
      /**
       * @description Who deals. Null is whoever's turn it is.
       * @example p1
       */
      dealer?: string | null;
      /** @description All 52 cards, split in any way between the two players. Each list has slot 1, then slot 2 bottom to top, and so on, then the spit pile top first. */
      cards?: {
        [key: string]: string[];
      } | null;
    };
    /** @description Deal the next round now */
    DealRound: {
      /** @description The number of the round to deal, so that a repeated request deals only once. */
      round?: number | null;
    };
    /** @description Someone who has left, and whom `return` can bring back. */
    Departed: {
      /** @example p1 */
      id: string;
      /** @description Users' text: never put it in a page as HTML. */
      name: string;
      /** @enum {string} */
      kind: 'human' | 'bot' | 'guest';
    };
    /** @description Draw from the stock, or from your pile */
    DrawFrame: {
      /** @enum {string} */
      type: 'draw';
      /**
       * @description Echoed in the reply.
       * @example 7
       */
      id?: unknown;
      /** @description An idempotency key, shared with the `Idempotency-Key` header. */
      key?: string | null;
      /** @description The round that the move is meant for. */
      round?: number | null;
    };
    /** @description Draw from the stock, or from your pile */
    DrawMove: {
      /** @description The round that the move is meant for. */
      round?: number | null;
    };
    Event:
      | components['schemas']['SaidEvent']
      | components['schemas']['CountdownChangedEvent']
      | components['schemas']['GameReopenedEvent']
      | components['schemas']['HostMovedEvent']
      | components['schemas']['PlayerJoinedEvent']
      | components['schemas']['PlayerRenamedEvent']
      | components['schemas']['PlayerChangedEvent']
      | components['schemas']['PlayerLeftEvent']
      | components['schemas']['PlayerAwayEvent']
      | components['schemas']['PlayerBackEvent']
      | components['schemas']['PlayerOutEvent']
      | components['schemas']['TokenReplacedEvent']
      | components['schemas']['HostClaimedEvent']
      | components['schemas']['HostTokenReplacedEvent']
      | components['schemas']['TableChangedEvent']
      | components['schemas']['GameStartedEvent']
      | components['schemas']['GameResumedEvent']
      | components['schemas']['GamePausedEvent']
      | components['schemas']['PauseAskedEvent']
      | components['schemas']['PauseCalledOffEvent']
      | components['schemas']['GameOverEvent']
      | components['schemas']['WinnerChangedEvent']
      | components['schemas']['RematchEvent']
      | components['schemas']['TableRetiredEvent']
      | components['schemas']['TableClosedEvent']
      | components['schemas']['FumbledEvent']
      | components['schemas']['FumbleOverEvent']
      | components['schemas']['PlayerReturnedEvent']
      | components['schemas']['RoundDealtEvent']
      | components['schemas']['CardDrawnEvent']
      | components['schemas']['CardPassedEvent']
      | components['schemas']['StockRecycledEvent']
      | components['schemas']['SpoonTakenEvent']
      | components['schemas']['GrabQueuedEvent']
      | components['schemas']['PeekStartedEvent']
      | components['schemas']['PeekEndedEvent']
      | components['schemas']['PeekReadyEvent']
      | components['schemas']['RoundEndedEvent']
      | components['schemas']['ResultCorrectedEvent']
      | components['schemas']['ScoreSetEvent']
      | components['schemas']['CardPlayedEvent']
      | components['schemas']['CardSlidEvent']
      | components['schemas']['SpitCalledEvent']
      | components['schemas']['SpitCalledOffEvent']
      | components['schemas']['CardsSpatEvent']
      | components['schemas']['SlapOpenedEvent']
      | components['schemas']['SlapQueuedEvent'];
    EventPage: {
      events: components['schemas']['Event'][];
      /** @description The value to send as `after` in the next poll. */
      seq: number;
      table: components['schemas']['View'];
      presence?: components['schemas']['Presence'];
    };
    /** @description Carries new events, and the view after them. */
    EventsFrame: {
      /** @enum {string} */
      type: 'events';
      events: components['schemas']['Event'][];
      table?: components['schemas']['View'];
      /** @description With `"views": "changes"`, in place of `table`: the top-level fields of the view that differ from what this socket was last sent. */
      changes?: {
        [key: string]: unknown;
      };
    };
    /** @description Get a seat at a table with strangers who want the same game */
    FindMatch: {
      /**
       * @description 1 to 24 graphemes, in any script; unique at the table, ignoring case, width and spacing.
       * @example Ash
       */
      name: string;
      /** @enum {string|null} */
      game?: 'spoons' | 'spit' | null;
      /** @description How many players the match seats. The default is four, or the game's maximum if that is lower. */
      players?: number | null;
      /** @description Says that a script plays this seat. Scripts are matched only with other scripts. */
      program?: boolean | null;
      /** @description The app's own JSON, 512 bytes at most, replaced whole. Public. */
      data?: {
        [key: string]: unknown;
      } | null;
      /** @description Your own id for this person, up to 128 bytes. Needs the operator's key. At a table, one id is one player. */
      user?: string | null;
      /** @description Up to 64 characters. Callers share a table only if they name the same pool. */
      pool?: string | null;
    };
    FinishedGame: {
      number: number;
      /** @enum {string} */
      game: 'spoons' | 'spit';
      /**
       * @description Null if nobody won, or if first place is shared.
       * @example p1
       */
      winner: string | null;
      started_at: number;
      ended_at: number;
      /** @description Each player's place, where 1 is best. Those who did equally well share a place. */
      places: {
        [key: string]: number;
      };
      /** @description The best first. */
      results: components['schemas']['PlayerResult'][];
    };
    /** @description The wait that followed your fumble has ended, so you may grab or slap again. */
    FumbleOverEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'fumble_over';
      /** @example p1 */
      player: string;
    };
    /** @description You grabbed or slapped too early, and must wait a second. */
    FumbledEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'fumbled';
      /** @example p1 */
      player: string;
    };
    /** @description The game ended. */
    GameOverEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'game_over';
      /**
       * @description Null if nobody won, or if first place is shared.
       * @example p1
       */
      winner: string | null;
      /** @description The best first. Empty for a game that ended before version 2 of the service. */
      results: components['schemas']['PlayerResult'][];
    };
    /** @description The game is paused, and its timers have stopped. */
    GamePausedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'game_paused';
      /** @enum {string} */
      by: 'host' | 'idle';
    };
    /** @description A finished game is in play again, because the host corrected its score. */
    GameReopenedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'game_reopened';
    };
    /** @description The game has resumed, and its timers are running again. */
    GameResumedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'game_resumed';
    };
    /** @description The game began. */
    GameStartedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'game_started';
    };
    /** @description One player's grab in the race for the spoons. */
    Grab: {
      /** @example p1 */
      player: string;
      /** @description The reaction time that the server accepted, in milliseconds after the first spoon was taken. */
      ms: number;
      /** @description Whether the grab took a spoon. */
      spoon: boolean;
      /** @description The most network delay that this press could be forgiven. Absent from rounds played on version 1. */
      credit_ms?: number;
    };
    /** @description Grab a spoon */
    GrabFrame: {
      /** @enum {string} */
      type: 'grab';
      /**
       * @description Echoed in the reply.
       * @example 7
       */
      id?: unknown;
      /** @description An idempotency key, shared with the `Idempotency-Key` header. */
      key?: string | null;
      /** @description The round that the press is meant for, so that a delayed one does no harm. */
      round: number;
      /**
       * @description The time that your client measured, from showing the race's start to the press. Fractions are rounded.
       * @example 312
       */
      reaction_ms?: number | null;
    };
    /** @description Grab a spoon */
    GrabMove: {
      /** @description The round that the press is meant for, so that a delayed one does no harm. */
      round: number;
      /**
       * @description The time that your client measured, from showing the race's start to the press. Fractions are rounded.
       * @example 312
       */
      reaction_ms?: number | null;
    };
    GrabOutcome: {
      /** @enum {string} */
      result: 'taken' | 'queued' | 'late' | 'false_grab' | 'fumbled';
      table: components['schemas']['View'];
    };
    /** @description Your grab was received, and is waiting for the race to be decided. */
    GrabQueuedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'grab_queued';
      /** @example p1 */
      player: string;
    };
    Health: {
      /** @enum {string} */
      status: 'ok';
    };
    /** @description Shows that the connection is alive. The server sends it after 5 seconds of silence, and in answer to a ping. */
    HeartbeatFrame: {
      /** @enum {string} */
      type: 'heartbeat';
      seq: number;
      now: number;
    };
    /** @description Opens the conversation. The client must send it first, within 5 seconds of connecting. */
    HelloFrame: {
      /** @enum {string} */
      type: 'hello';
      /** @description A token, or the operator's key. Without one, you are a spectator. */
      token?: string | null;
      /** @description To resume after a disconnection: the last `seq` that you got. */
      after?: number | null;
      /** @description False leaves the view out of `events` frames. `changes` sends only its top-level fields that have changed. */
      views?: boolean | 'changes' | null;
      /** @description Asks for `presence` frames: one at once, and then at most one a second. */
      presence?: boolean | null;
    };
    /** @description A player has made themselves a host, since every host was offline. */
    HostClaimedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'host_claimed';
      /** @example p1 */
      player: string;
    };
    /** @description Another device has got the host token, by redeeming a transfer's code. */
    HostMovedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'host_moved';
    };
    HostPresence: {
      /** @description Whether the host token, or any player who is a host, is online. */
      online: boolean;
    };
    HostToken: {
      /** @description When a player claims the host's role, this is that player's own token. */
      host_token: string;
    };
    /** @description There is a new host token. The old one no longer works, and no player is a host any more. */
    HostTokenReplacedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'host_token_replaced';
    };
    LegalPlay: {
      slot: number;
      /**
       * @description The player whose centre pile it is.
       * @example p1
       */
      centre: string;
    };
    LegalSlide: {
      from: number;
      /** @description An empty slot or, with `stack_equal`, one whose top card has the same rank. */
      to: number;
    };
    Matched: {
      /** @example p1 */
      player: string;
      token: string;
      table: components['schemas']['View'];
    };
    /** @description Get a code that moves a seat, or the host's role, to another device */
    OfferTransfer: {
      /**
       * @description A player id, or `host`. Only a host can name another's seat.
       * @example p2
       */
      seat: string;
      /** @description Your own front end's URL, with `{id}` for the room code. Used only for this answer's `url` and `qr`. */
      join_url?: string | null;
    };
    /** @description Open a table */
    OpenTable: {
      /** @enum {string|null} */
      game?: 'spoons' | 'spit' | null;
      /**
       * @description A named set of options. Any `options` that you also send override it.
       * @enum {string|null}
       */
      preset?: 'classic' | 'party' | 'family' | null;
      options?: components['schemas']['OptionChanges'] | null;
      /** @description The room settings to change. Any that you omit stay as they are. */
      room?: components['schemas']['RoomChanges'] | null;
      /**
       * @description Seats you as `p1`. 1 to 24 graphemes, in any script; unique at the table, ignoring case, width and spacing.
       * @example Ash
       */
      name?: string | null;
      /** @description Says that a script plays this seat. */
      program?: boolean | null;
      /** @description The app's own JSON, 512 bytes at most, replaced whole. Public. */
      data?: {
        [key: string]: unknown;
      } | null;
      /** @description Your own id for this person, up to 128 bytes. Needs the operator's key. At a table, one id is one player. */
      user?: string | null;
      /** @description Seats one computer for each level in the list. */
      bots?: ('easy' | 'standard' | 'expert')[] | null;
      /** @description Starts the game at once. */
      start?: boolean | null;
      /** @description Your own front end's URL, with `{id}` for the room code. */
      join_url?: string | null;
      sandbox?: components['schemas']['SandboxRequest'] | null;
    };
    /** @description A new table. If the request gave a `name`, `table` is that player's view. Otherwise it is the host's view. */
    Opened: {
      host_token: string;
      /** @example p1 */
      player?: string;
      token?: string;
      table: components['schemas']['View'];
    };
    /** @description Any of the options of the table's game. */
    OptionChanges: {
      /**
       * @description `auto`: a passed card is picked up for you. The dealer must `draw`.
       * @enum {string|null}
       */
      pickup?: 'auto' | 'manual' | null;
      /**
       * @description Which of the cards passed to you is drawn first.
       * @enum {string|null}
       */
      pile_order?: 'oldest' | 'newest' | null;
      /** @description Passing stops when the first spoon goes. */
      passing_stops?: boolean | null;
      /**
       * @description What a grab without four of a kind costs.
       * @enum {string|null}
       */
      false_grab?: 'letter' | 'fumble' | null;
      /**
       * @description Whether clients flash and sound for the first spoon.
       * @enum {string|null}
       */
      alert?: 'loud' | 'silent' | null;
      /**
       * @description How clients should have players grab a spoon.
       * @enum {string|null}
       */
      grab_gesture?: 'tap' | 'drag' | null;
      /** @description Null means one deck, or two with 12 or more players. */
      decks?: number | null;
      /**
       * @description 1 to 12 letters. Whoever spells it is out.
       * @example PIG
       */
      word?: string | null;
      /**
       * @description `table`: the spoons are real, and the host reports each round.
       * @enum {string|null}
       */
      spoons?: 'screen' | 'table' | null;
      /**
       * @description `table`: the cards are real too, and the service keeps the score.
       * @enum {string|null}
       */
      cards?: 'screen' | 'table' | null;
      /** @description The spoons are covered, and players look for 2 s at a time. */
      peek?: boolean | null;
      /** @description Players may join a game in progress. */
      late_join?: boolean | null;
      /**
       * @description `first_out`: the game ends when someone spells the word, and the fewest letters win.
       * @enum {string|null}
       */
      ends?: 'last_in' | 'first_out' | null;
      /**
       * @description Who deals after someone takes a letter.
       * @enum {string|null}
       */
      next_dealer?: 'left' | 'loser' | null;
      /** @description False plays the variant Pig: the pack has one rank for each player, and all of it is dealt. Everyone passes one of their four cards, and then all pick up at once. */
      stock?: boolean | null;
      /** @description Ace and king are adjacent. */
      wrap?: boolean | null;
      /** @description A player may also slide a top card onto another of theirs of the same rank. */
      stack_equal?: boolean | null;
      /** @description The delay between `spit_called` and the spit. */
      spit_ms?: number | null;
      /** @description After this many rounds, whoever holds fewer cards wins. */
      max_rounds?: number | null;
      /** @description How long a person may delay a move before a computer stands in: 0 (no limit), or at least 1,000. */
      idle_ms?: number | null;
      /** @description The wait between a round's result and the next deal. */
      next_round_ms?: number | null;
      /** @description The most network delay that a race forgives, or that `level_lag` evens out. */
      lag_credit_ms?: number | null;
      /** @description Delays each person's card moves, as if everyone had the connection of the slowest player still in. */
      level_lag?: boolean | null;
      /** @description The least time between one player's passes, plays or slides. An early one is delayed, not refused. */
      min_move_ms?: number | null;
      /** @description The shortest reaction time that a race accepts. A quicker grab or slap counts as this. */
      min_reaction_ms?: number | null;
    };
    Outcome: {
      /** @enum {string} */
      result: 'ok';
      table: components['schemas']['View'];
    };
    /** @description Pass a card to the left */
    PassFrame: {
      /** @enum {string} */
      type: 'pass';
      /**
       * @description Echoed in the reply.
       * @example 7
       */
      id?: unknown;
      /** @description An idempotency key, shared with the `Idempotency-Key` header. */
      key?: string | null;
      /**
       * @description Also takes `9h`, `TD` and `10♦`.
       * @example 9H
       * @example 10D
       */
      card: string;
      /** @description The round that the move is meant for. */
      round?: number | null;
    };
    /** @description Pass a card to the left */
    PassMove: {
      /**
       * @description Also takes `9h`, `TD` and `10♦`.
       * @example 9H
       * @example 10D
       */
      card: string;
      /** @description The round that the move is meant for. */
      round?: number | null;
    };
    /** @description At a table of strangers, a host has asked for a pause. It begins when the round ends. */
    PauseAskedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'pause_asked';
    };
    /** @description A host cancelled a pause that was waiting for the round to end. */
    PauseCalledOffEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'pause_called_off';
    };
    Peek: {
      /** @description When your look at the spoons ends; null if you are not looking. */
      until: number | null;
      /** @description When you may look again; null if you may now. */
      ready_at: number | null;
    };
    /** @description Your look at the covered spoons is over. */
    PeekEndedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'peek_ended';
      /** @example p1 */
      player: string;
    };
    /** @description Look at the covered spoons */
    PeekFrame: {
      /** @enum {string} */
      type: 'peek';
      /**
       * @description Echoed in the reply.
       * @example 7
       */
      id?: unknown;
      /** @description An idempotency key, shared with the `Idempotency-Key` header. */
      key?: string | null;
      /** @description The round that the move is meant for. */
      round?: number | null;
    };
    /** @description Look at the covered spoons */
    PeekMove: {
      /** @description The round that the move is meant for. */
      round?: number | null;
    };
    /** @description You may look at the covered spoons again. */
    PeekReadyEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'peek_ready';
      /** @example p1 */
      player: string;
    };
    /** @description You began to look at the covered spoons. */
    PeekStartedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'peek_started';
      /** @example p1 */
      player: string;
      spoons: components['schemas']['Spoons'];
    };
    Pile: {
      /**
       * @example 9H
       * @example 10D
       */
      top: string | null;
      count: number;
      /** @description With `stack_equal`: how many cards are face up, if more than one. */
      face_up?: number;
    };
    /** @description Asks for a heartbeat. */
    PingFrame: {
      /** @enum {string} */
      type: 'ping';
    };
    /** @description Go back to the lobby with the same players */
    PlayAgain: {
      /** @description The number of the game to end, so that a repeated request cannot end the next game. */
      game_number?: number | null;
    };
    /** @description Play a top card on a centre pile */
    PlayFrame: {
      /** @enum {string} */
      type: 'play';
      /**
       * @description Echoed in the reply.
       * @example 7
       */
      id?: unknown;
      /** @description An idempotency key, shared with the `Idempotency-Key` header. */
      key?: string | null;
      slot: number;
      /**
       * @description The player whose centre pile it is.
       * @example p1
       */
      centre: string;
      /**
       * @description If given, the play is refused unless this card is on top of the slot.
       * @example 9H
       * @example 10D
       */
      card?: string | null;
      /** @description The round that the move is meant for. */
      round?: number | null;
    };
    /** @description Play a top card on a centre pile */
    PlayMove: {
      slot: number;
      /**
       * @description The player whose centre pile it is.
       * @example p1
       */
      centre: string;
      /**
       * @description If given, the play is refused unless this card is on top of the slot.
       * @example 9H
       * @example 10D
       */
      card?: string | null;
      /** @description The round that the move is meant for. */
      round?: number | null;
    };
    Player: components['schemas']['SpoonsPlayer'] | components['schemas']['SpitPlayer'];
    /** @description A computer is standing in for a person. */
    PlayerAwayEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'player_away';
      /** @example p1 */
      player: string;
    };
    /** @description A person has taken their seat back. */
    PlayerBackEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'player_back';
      /** @example p1 */
      player: string;
    };
    /** @description A player's `ready`, `data`, `sitting_out` or `host` changed. */
    PlayerChangedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'player_changed';
      /** @example p1 */
      player: string;
      ready: boolean;
      data: {
        [key: string]: unknown;
      };
      sitting_out: boolean;
      host: boolean;
    };
    /** @description A player joined the table. Someone who has been at the table before gets the same id again. */
    PlayerJoinedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'player_joined';
      /** @example p1 */
      player: string;
      name: string;
    };
    /** @description A player left or was removed. */
    PlayerLeftEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'player_left';
      /** @example p1 */
      player: string;
    };
    /** @description A player is out of the game. */
    PlayerOutEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'player_out';
      /** @example p1 */
      player: string;
    };
    PlayerPresence: {
      online: boolean;
      /** @description The player's round trip, as the server measured it on their socket or long polls. */
      rtt_ms: number | null;
    };
    /** @description A player has a new name. */
    PlayerRenamedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'player_renamed';
      /** @example p1 */
      player: string;
      name: string;
    };
    /** @description How one player did in a game. */
    PlayerResult: {
      /** @example p1 */
      player: string;
      /** @description Users' text: never put it in a page as HTML. */
      name: string;
      /** @description The player's place, where 1 is best. Those who did equally well share a place. */
      place: number;
      /** @description Whether the standings count it as a win. */
      won: boolean;
      /** @description The player left, or was removed, while still in the game. */
      forfeit: boolean;
      /** @description The number of rounds in which a computer moved for the player. */
      rounds_away: number;
    };
    /** @description Someone who left during this game is back. With real spoons they play on; otherwise their forfeit stands. */
    PlayerReturnedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'player_returned';
      /** @example p1 */
      player: string;
    };
    PlayerStanding: {
      /** @example p1 */
      id: string;
      /** @description Their latest name. Users' text: never put it in a page as HTML. */
      name: string;
      games: number;
      wins: number;
      /** @description How many games the player left while still in them. */
      forfeits: number;
      /** @description How many of the player's wins included moves that a computer made for them. */
      wins_with_rounds_away: number;
    };
    /** @description Who is connected. It is not part of the view, and changes no `seq`. */
    Presence: {
      /** @description The people at the table, by id. Computers and guests are left out. */
      players: {
        [key: string]: components['schemas']['PlayerPresence'];
      };
      host: components['schemas']['HostPresence'];
      spectators: number;
    };
    /** @description Says who is connected. It is sent only to a socket whose hello asked for presence. */
    PresenceFrame: {
      /** @enum {string} */
      type: 'presence';
      presence: components['schemas']['Presence'];
    };
    /** @description An error, in the Problem Details format of RFC 9457. */
    Problem: {
      type: string;
      title: string;
      status: number;
      /**
       * @description Identifies the error. Codes do not change, but later versions may add more.
       * @enum {string}
       */
      code:
        | 'bad_json'
        | 'bad_request'
        | 'bad_token'
        | 'bad_key'
        | 'host_only'
        | 'opener_only'
        | 'players_only'
        | 'no_such_table'
        | 'no_such_player'
        | 'no_such_round'
        | 'no_such_transfer'
        | 'not_found'
        | 'method_not_allowed'
        | 'too_slow'
        | 'not_allowed'
        | 'table_full'
        | 'table_locked'
        | 'host_present'
        | 'player_present'
        | 'already_started'
        | 'name_taken'
        | 'too_few_players'
        | 'not_playing'
        | 'paused'
        | 'wrong_round'
        | 'player_out'
        | 'round_over'
        | 'round_not_over'
        | 'card_not_held'
        | 'too_soon'
        | 'passing_stopped'
        | 'hand_full'
        | 'nothing_to_draw'
        | 'draw_first'
        | 'already_passed'
        | 'spoons_covered'
        | 'peek_not_ready'
        | 'result_final'
        | 'already_reported'
        | 'does_not_fit'
        | 'slot_empty'
        | 'slot_taken'
        | 'too_far_behind'
        | 'too_large'
        | 'invalid'
        | 'key_reused'
        | 'rate_limited'
        | 'internal_error'
        | 'store_unavailable'
        | 'server_full';
      /** @description What to do about it. */
      detail: string;
      /** @description With status 422: the error messages for each field. */
      errors?: {
        [key: string]: string[];
      };
      /** @description Seconds, as in the `Retry-After` header. */
      retry_after?: number;
    };
    /** @description Use a transfer's code to take over a seat, or to get the host token */
    RedeemTransfer: {
      /** @description Case, spaces and hyphens do not matter. */
      code: string;
    };
    /** @description A seat's transfer code gives `player` and `token`. A code for the host's role gives `host_token`. */
    Redeemed: {
      /** @example p1 */
      player?: string;
      token?: string;
      host_token?: string;
    };
    /** @description The table is back in the lobby. */
    RematchEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'rematch';
    };
    /** @description Rename a player, or change whether they are ready, sitting out or a host */
    RenamePlayer: {
      /**
       * @description 1 to 24 graphemes, in any script; unique at the table, ignoring case, width and spacing.
       * @example Ash
       */
      name?: string | null;
      /** @description Being ready also ends sitting out. */
      ready?: boolean | null;
      /** @description The app's own JSON, 512 bytes at most, replaced whole. Public. */
      data?: {
        [key: string]: unknown;
      } | null;
      /** @description While this is set, the player is left out of any game that starts. */
      sitting_out?: boolean | null;
      /** @description Host only: makes this player a host, using their own token. */
      host?: boolean | null;
      /** @description Host only, with real spoons: sets the player's letter count. */
      letters?: number | null;
    };
    /** @description A finished round with every card shown. Its events are numbered from 1. */
    Replay: {
      number: number;
      /** @description The table is for testing, so whoever opened it may control its deals or its clock. */
      sandbox: boolean;
      deal: components['schemas']['Deal'];
      events: components['schemas']['Event'][];
      /** @description The round's result, including any corrections. */
      result: components['schemas']['RoundResult'];
      /** @description The `result_corrected` events about this round. */
      corrections: components['schemas']['Event'][];
    };
    /** @description Answers a client's frame, after the events that the frame caused. It has `result` and `seq`, or `error`. */
    ReplyFrame: {
      /** @enum {string} */
      type: 'reply';
      /**
       * @description The `id` of the frame that is answered, or null.
       * @example 7
       */
      id: unknown;
      /** @enum {string} */
      result?: 'ok' | 'taken' | 'queued' | 'late' | 'false_grab' | 'fumbled';
      seq?: number;
      /** @description True for a retry, which gets the original result. */
      replayed?: boolean;
      error?: components['schemas']['Problem'];
    };
    /** @description Report or correct how a round with real spoons ended */
    Report: {
      /**
       * @description Who takes the letter, or null for a void round.
       * @example p1
       */
      loser: string | null;
      /**
       * @description `no_spoon` unless given. A round without a loser is `void`.
       * @enum {string|null}
       */
      reason?: 'no_spoon' | 'false_grab' | 'void' | null;
      /** @description Must be true to replace a result that the round already has. */
      correct?: boolean | null;
      /**
       * @description With `correct`: the loser that you last saw, or null for none. The correction is refused if the round's loser is now neither this nor `loser`.
       * @example p1
       */
      was?: string | null;
    };
    /** @description The host corrected the result of a round. */
    ResultCorrectedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'result_corrected';
      round: number;
      result: components['schemas']['SpoonsResult'];
    };
    /** @description Bring back someone who left. During a game, this works only with real spoons */
    ReturnPlayer: {
      /** @description Your own front end's URL, with `{id}` for the room code. Used only for this answer's `url` and `qr`. */
      join_url?: string | null;
    };
    Returned: {
      /** @example p1 */
      player: string;
      /** @description A code for the player's device. Null for a guest or a computer. */
      transfer: components['schemas']['TransferCode'] | null;
    };
    /** @description Who may join a table, how its games start, and what its people may say. */
    Room: {
      /**
       * @description Text typed by a user, of up to 60 characters.
       * @example Friday night
       */
      title: string | null;
      /** @description Nobody can join. A host can still seat computers and guests, and the operator's key can seat anyone. */
      locked: boolean;
      /** @description The most players that the table seats. Null means the game's own limit. */
      max_players: number | null;
      /** @description A game starts when everyone is ready, or 15 s after more than half of the people present are ready. */
      auto_start: boolean;
      /** @description How long every host must be offline before a player can take over. Null means that nobody can. */
      host_claim_ms: number | null;
      /**
       * @description `emoji` allows one emoji per message, and `text` up to 140 characters.
       * @enum {string}
       */
      chat: 'off' | 'emoji' | 'text';
      /** @description The app's own JSON, 1 KiB at most, replaced whole. Public. */
      data: {
        [key: string]: unknown;
      };
      /** @description Lists the table publicly while someone is online at it. Once listed, it stays a table of strangers, which limits what its host can do. */
      listed: boolean;
      /** @description A caller with neither a token nor the operator's key gets `no_such_table`. */
      private: boolean;
    };
    /** @description Who may join a table, how its games start, and what its people may say. */
    RoomChanges: {
      /**
       * @description Text typed by a user, of up to 60 characters.
       * @example Friday night
       */
      title?: string | null;
      /** @description Nobody can join. A host can still seat computers and guests, and the operator's key can seat anyone. */
      locked?: boolean | null;
      /** @description The most players that the table seats. Null means the game's own limit. */
      max_players?: number | null;
      /** @description A game starts when everyone is ready, or 15 s after more than half of the people present are ready. */
      auto_start?: boolean | null;
      /** @description How long every host must be offline before a player can take over. Null means that nobody can. */
      host_claim_ms?: number | null;
      /**
       * @description `emoji` allows one emoji per message, and `text` up to 140 characters.
       * @enum {string|null}
       */
      chat?: 'off' | 'emoji' | 'text' | null;
      /** @description The app's own JSON, 1 KiB at most, replaced whole. Public. */
      data?: {
        [key: string]: unknown;
      } | null;
      /** @description Lists the table publicly while someone is online at it. Once listed, it stays a table of strangers, which limits what its host can do. */
      listed?: boolean | null;
      /** @description A caller with neither a token nor the operator's key gets `no_such_table`. */
      private?: boolean | null;
    };
    /** @description A round of any game. */
    Round: components['schemas']['SpoonsRound'] | components['schemas']['SpitRound'];
    /** @description A round began. */
    RoundDealtEvent: components['schemas']['SpoonsRoundDealtEvent'] | components['schemas']['SpitRoundDealtEvent'];
    /** @description A round ended. */
    RoundEndedEvent: components['schemas']['SpoonsRoundEndedEvent'] | components['schemas']['SpitRoundEndedEvent'];
    /** @description How a round ended. */
    RoundResult: components['schemas']['SpoonsResult'] | components['schemas']['SpitResult'];
    /** @description A player said something. A lone emoji is public. Other text goes only to hosts and to the players seated then. */
    SaidEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'said';
      /** @example p1 */
      player: string;
      /** @description Users' text: never put it in a page as HTML. */
      text: string;
    };
    /** @description Makes a table for testing, with known deals or a clock that the caller moves. */
    SandboxRequest: {
      /** @description The same seed and commands give the same game. */
      seed?: number | null;
      /** @description The cards to deal in each round, starting with round 1. */
      deals?: components['schemas']['Deal'][] | null;
      /**
       * @description `manual`: time moves only by `POST clock`.
       * @enum {string|null}
       */
      clock?: 'real' | 'manual' | null;
      /** @description Round-trip times to assume, by player id. Only for a manual clock, where none is measured. */
      rtt_ms?: {
        [key: string]: number;
      } | null;
    };
    /** @description Say something to the table */
    Say: {
      /** @description One emoji, or with `chat: text` up to 140 characters. */
      text: string;
    };
    /** @description Say something to the table */
    SayFrame: {
      /** @enum {string} */
      type: 'say';
      /**
       * @description Echoed in the reply.
       * @example 7
       */
      id?: unknown;
      /** @description An idempotency key, shared with the `Idempotency-Key` header. */
      key?: string | null;
      /** @description One emoji, or with `chat: text` up to 140 characters. */
      text: string;
    };
    /** @description The host set a player's score. */
    ScoreSetEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'score_set';
      /** @example p1 */
      player: string;
      /** @description The player's letters now. */
      letters: string;
      /** @description How many letters the player gained. Negative if letters were taken away. */
      change: number;
      /** @description The number of the game's latest finished round, or null if there is none. */
      after_round: number | null;
    };
    Scorecard: components['schemas']['SpoonsScorecard'] | components['schemas']['SpitScorecard'];
    /** @description The player who was seated. `token` is left out for a computer or a guest. */
    Seated: {
      /** @example p1 */
      player: string;
      token?: string;
      table: components['schemas']['View'];
    };
    ServerFrame:
      | components['schemas']['SnapshotFrame']
      | components['schemas']['EventsFrame']
      | components['schemas']['ReplyFrame']
      | components['schemas']['HeartbeatFrame']
      | components['schemas']['PresenceFrame'];
    /** @description Correct the winner of an earlier game that was played with real spoons */
    SetWinner: {
      /**
       * @description The new winner, who swaps places with the old one. Null means that nobody won.
       * @example p1
       */
      player: string | null;
    };
    /** @description One player's slap in the race for the smaller pile. */
    Slap: {
      /** @example p1 */
      player: string;
      /** @description The reaction time that the server accepted, in milliseconds after the race began. */
      ms: number;
      /** @description The most network delay that this press could be forgiven. Absent from rounds played on version 1. */
      credit_ms?: number;
    };
    /** @description Slap the smaller centre pile */
    SlapFrame: {
      /** @enum {string} */
      type: 'slap';
      /**
       * @description Echoed in the reply.
       * @example 7
       */
      id?: unknown;
      /** @description An idempotency key, shared with the `Idempotency-Key` header. */
      key?: string | null;
      /** @description The round that the press is meant for, so that a delayed one does no harm. */
      round: number;
      /**
       * @description The time that your client measured, from showing the race's start to the press. Fractions are rounded.
       * @example 312
       */
      reaction_ms?: number | null;
    };
    /** @description Slap the smaller centre pile */
    SlapMove: {
      /** @description The round that the press is meant for, so that a delayed one does no harm. */
      round: number;
      /**
       * @description The time that your client measured, from showing the race's start to the press. Fractions are rounded.
       * @example 312
       */
      reaction_ms?: number | null;
    };
    /** @description No more cards can be played in this round, so the race to slap a centre pile has begun. */
    SlapOpenedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'slap_opened';
    };
    SlapOutcome: {
      /** @enum {string} */
      result: 'queued' | 'late' | 'fumbled';
      table: components['schemas']['View'];
    };
    /** @description Your slap was received, and is waiting for the race to be decided. */
    SlapQueuedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'slap_queued';
      /** @example p1 */
      player: string;
    };
    /** @description Slide a top card into an empty slot or, with `stack_equal`, onto a card of its rank */
    SlideFrame: {
      /** @enum {string} */
      type: 'slide';
      /**
       * @description Echoed in the reply.
       * @example 7
       */
      id?: unknown;
      /** @description An idempotency key, shared with the `Idempotency-Key` header. */
      key?: string | null;
      from: number;
      /** @description An empty slot or, with `stack_equal`, one whose top card has the same rank. */
      to: number;
      /** @description The round that the move is meant for. */
      round?: number | null;
    };
    /** @description Slide a top card into an empty slot or, with `stack_equal`, onto a card of its rank */
    SlideMove: {
      from: number;
      /** @description An empty slot or, with `stack_equal`, one whose top card has the same rank. */
      to: number;
      /** @description The round that the move is meant for. */
      round?: number | null;
    };
    /** @description Carries the whole view. It answers a hello that cannot resume, and is resent if the store loses recent events. */
    SnapshotFrame: {
      /** @enum {string} */
      type: 'snapshot';
      table: components['schemas']['View'];
    };
    /** @description Neither player can play, so at `spit_at` each will turn a spit card onto their centre pile. */
    SpitCalledEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'spit_called';
      spit_at: number;
    };
    /** @description The coming spit is cancelled, because a slide made a play possible. */
    SpitCalledOffEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'spit_called_off';
    };
    SpitOptions: {
      /** @description How long a person may delay a move before a computer stands in: 0 (no limit), or at least 1,000. */
      idle_ms: number;
      /** @description The wait between a round's result and the next deal. */
      next_round_ms: number;
      /** @description The most network delay that a race forgives, or that `level_lag` evens out. */
      lag_credit_ms: number;
      /** @description Delays each person's card moves, as if everyone had the connection of the slowest player still in. */
      level_lag: boolean;
      /** @description The least time between one player's passes, plays or slides. An early one is delayed, not refused. */
      min_move_ms: number;
      /** @description The shortest reaction time that a race accepts. A quicker grab or slap counts as this. */
      min_reaction_ms: number;
      /** @description Ace and king are adjacent. */
      wrap: boolean;
      /** @description A player may also slide a top card onto another of theirs of the same rank. */
      stack_equal: boolean;
      /** @description The delay between `spit_called` and the spit. */
      spit_ms: number;
      /** @description After this many rounds, whoever holds fewer cards wins. */
      max_rounds: number | null;
    };
    SpitPlayer: {
      /** @example p1 */
      id: string;
      /** @description Users' text: never put it in a page as HTML. */
      name: string;
      /** @enum {string} */
      kind: 'human' | 'bot' | 'guest';
      /**
       * @description How well a computer plays. Null for a person.
       * @enum {string|null}
       */
      level: 'easy' | 'standard' | 'expert' | null;
      /** @description Eliminated from the current game, or not taking part in it. */
      out: boolean;
      /** @description A computer is standing in. */
      away: boolean;
      left: boolean;
      ready: boolean;
      /** @description The player said, on joining, that a script plays this seat. */
      program: boolean;
      /** @description The app's own JSON object. */
      data: {
        [key: string]: unknown;
      };
      /** @description While this is set, the player is left out of any game that starts. */
      sitting_out: boolean;
      /** @description The player is a host, and can send a host's commands with their own token. */
      host: boolean;
      /** @description The player is at the table, but is not taking part in the current game. */
      benched: boolean;
      /** @description They left the current game while they were still in it. */
      forfeit: boolean;
      /** @description The operator's own id for the player. Sent only to a caller with the operator's key. */
      user?: string | null;
      /** @enum {unknown} */
      letters?: never;
    };
    /** @description How a round of Spit ended. */
    SpitResult: {
      /**
       * @description `outright`: a player who was dealt no spit pile emptied their slots, and so won the game.
       * @enum {string}
       */
      reason: 'slap' | 'outright' | 'void';
      /**
       * @description Whose slots were emptied.
       * @example p1
       */
      cleared: string | null;
      /**
       * @description Who slapped first.
       * @example p1
       */
      claimed_by: string | null;
      slaps: components['schemas']['Slap'][];
      /** @description How many cards each player holds after the round. */
      cards: {
        [key: string]: number;
      };
    };
    /** @description A round of Spit. */
    SpitRound: {
      /** @description The round's number, which does not restart with each game. Commands name a round by it. */
      number: number;
      /** @description The round's number within its game, counting from 1. */
      in_game: number;
      next_round_at: number | null;
      /** @enum {string} */
      phase: 'playing' | 'slap' | 'over';
      /** @description When the players' next spit cards will be turned over, or null. */
      spit_at: number | null;
      /** @description By player id. */
      seats: {
        [key: string]: components['schemas']['SpitSeat'];
      };
      /** @description By player id. */
      centre: {
        [key: string]: components['schemas']['Pile'];
      };
      result: components['schemas']['SpitResult'] | null;
    };
    /** @description A round began. */
    SpitRoundDealtEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'round_dealt';
      round: number;
      /** @enum {unknown} */
      dealer?: never;
      /** @enum {unknown} */
      stock?: never;
      /** @enum {unknown} */
      hand?: never;
    };
    /** @description A round ended. */
    SpitRoundEndedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'round_ended';
      round: number;
      result: components['schemas']['SpitResult'];
    };
    SpitScorecard: {
      /** @description The table is for testing, so whoever opened it may control its deals or its clock. */
      sandbox: boolean;
      /** @description The table is kept at least until this time, unless it is closed. Each use of the table makes it later. */
      kept_until: number;
      /** @enum {string} */
      game: 'spit';
      game_number: number;
      /** @description Those who took part. */
      players: components['schemas']['SpitPlayer'][];
      /** @example p1 */
      winner: string | null;
      /** @description The original winners, if the host has since corrected the winner. */
      winner_was: string[] | null;
      /** @description The host reported the game's rounds, and can correct its winner even after a rematch. */
      host_scored: boolean;
      /** @description The best first. Empty until the game is over. */
      results: components['schemas']['PlayerResult'][];
      rounds: components['schemas']['SpitScorecardRound'][];
      /** @description The game's `score_set` events. */
      adjustments: components['schemas']['Event'][];
    };
    SpitScorecardRound: {
      /**
       * @description `outright`: a player who was dealt no spit pile emptied their slots, and so won the game.
       * @enum {string}
       */
      reason: 'slap' | 'outright' | 'void';
      /**
       * @description Whose slots were emptied.
       * @example p1
       */
      cleared: string | null;
      /**
       * @description Who slapped first.
       * @example p1
       */
      claimed_by: string | null;
      slaps: components['schemas']['Slap'][];
      /** @description How many cards each player holds after the round. */
      cards: {
        [key: string]: number;
      };
      number: number;
      /** @description The round's number within its game, counting from 1. */
      in_game: number;
      ended_at: number;
    };
    SpitSeat: {
      /** @description Slots 1 to 5. */
      slots: components['schemas']['Pile'][];
      /** @description Cards in the spit pile. */
      spit: number;
    };
    /** @description A table, as one caller may see it. */
    SpitView: {
      /** @description The room code. */
      id: string;
      /** @enum {string} */
      game: 'spit';
      /** @description Goes up with each rematch. */
      game_number: number;
      /** @enum {string} */
      status: 'lobby' | 'playing' | 'paused' | 'finished';
      /** @enum {string|null} */
      paused_by: 'host' | 'idle' | null;
      /** @description A host has asked for a pause, which begins when the round ends. */
      pausing: boolean;
      join_url: string;
      /** @description The table is for testing, so whoever opened it may control its deals or its clock. */
      sandbox: boolean;
      /** @description The table was made by `POST /v1/matches`, and has no host. */
      match: boolean;
      room: components['schemas']['Room'];
      /** @description When the next game will start by itself. */
      starts_at: number | null;
      options: components['schemas']['SpitOptions'];
      /** @description In passing order. */
      players: components['schemas']['SpitPlayer'][];
      /**
       * @description Null if the game is not over, if nobody won, or if first place is shared.
       * @example p1
       */
      winner: string | null;
      /** @description The winner, or all who share first place. */
      winners: string[];
      /** @description The current time by the table's clock. */
      now: number;
      /** @description Null in the lobby. */
      round: components['schemas']['SpitRound'] | null;
      /** @description The `seq` of the last event that this view reflects. */
      seq: number;
      /** @description Null for a spectator. */
      you: components['schemas']['SpitYou'] | null;
    };
    /** @description The part of a view that is for this caller alone. */
    SpitYou: {
      /** @description The moves that you can make now without being refused or penalised. */
      can: ('back' | 'draw' | 'pass' | 'grab' | 'peek' | 'unpeek' | 'play' | 'slide' | 'slap')[];
      /**
       * @description Null for the host token and the operator's key.
       * @example p1
       */
      player: string | null;
      host: boolean;
      /** @description You see none of your cards and cannot move until this round ends, as after a host moves your seat. */
      blind: boolean;
      /** @description For a host: which of `start`, `deal`, `pause`, `resume`, `rematch`, `report`, `correct`, `add_bot`, `add_guest`, `move_seat`, `set_score`, `set_winner`, `return`, `name_host`, `close`, `replace_host_token` and `move_host` would now do something. */
      host_can?: string[];
      /** @description For a host: the last 20 people who left, the latest first. */
      departed?: components['schemas']['Departed'][];
      /**
       * @description `queued` while your slap is waiting for the race to be decided.
       * @enum {string|null}
       */
      grab: 'queued' | 'taken' | null;
      /** @description Your legal plays, each as a request body for `play`. */
      plays: components['schemas']['LegalPlay'][];
      /** @description Your legal slides, each as a request body for `slide`. */
      slides: components['schemas']['LegalSlide'][];
      /** @enum {unknown} */
      hand?: never;
      /** @enum {unknown} */
      four_of_a_kind?: never;
      /** @enum {unknown} */
      peek?: never;
    };
    /** @description A player took a spoon. With `peek`, only the taker and those who are looking at the spoons are told. */
    SpoonTakenEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'spoon_taken';
      /** @example p1 */
      player: string;
      /** @description How many spoons remain. With `peek`, null for a taker who is no longer looking. */
      left: number | null;
      /** @description Whether clients should flash and play a sound. */
      alert: boolean;
    };
    /** @description The spoons in the middle. */
    Spoons: {
      total: number;
      left: number;
      holders: string[];
    };
    SpoonsOptions: {
      /** @description How long a person may delay a move before a computer stands in: 0 (no limit), or at least 1,000. */
      idle_ms: number;
      /** @description The wait between a round's result and the next deal. */
      next_round_ms: number;
      /** @description The most network delay that a race forgives, or that `level_lag` evens out. */
      lag_credit_ms: number;
      /** @description Delays each person's card moves, as if everyone had the connection of the slowest player still in. */
      level_lag: boolean;
      /** @description The least time between one player's passes, plays or slides. An early one is delayed, not refused. */
      min_move_ms: number;
      /** @description The shortest reaction time that a race accepts. A quicker grab or slap counts as this. */
      min_reaction_ms: number;
      /**
       * @description `auto`: a passed card is picked up for you. The dealer must `draw`.
       * @enum {string}
       */
      pickup: 'auto' | 'manual';
      /**
       * @description Which of the cards passed to you is drawn first.
       * @enum {string}
       */
      pile_order: 'oldest' | 'newest';
      /** @description Passing stops when the first spoon goes. */
      passing_stops: boolean;
      /**
       * @description What a grab without four of a kind costs.
       * @enum {string}
       */
      false_grab: 'letter' | 'fumble';
      /**
       * @description Whether clients flash and sound for the first spoon.
       * @enum {string}
       */
      alert: 'loud' | 'silent';
      /**
       * @description How clients should have players grab a spoon.
       * @enum {string}
       */
      grab_gesture: 'tap' | 'drag';
      /** @description Null means one deck, or two with 12 or more players. */
      decks: number | null;
      /**
       * @description 1 to 12 letters. Whoever spells it is out.
       * @example PIG
       */
      word: string;
      /**
       * @description `table`: the spoons are real, and the host reports each round.
       * @enum {string}
       */
      spoons: 'screen' | 'table';
      /**
       * @description `table`: the cards are real too, and the service keeps the score.
       * @enum {string}
       */
      cards: 'screen' | 'table';
      /** @description The spoons are covered, and players look for 2 s at a time. */
      peek: boolean;
      /** @description Players may join a game in progress. */
      late_join: boolean;
      /**
       * @description `first_out`: the game ends when someone spells the word, and the fewest letters win.
       * @enum {string}
       */
      ends: 'last_in' | 'first_out';
      /**
       * @description Who deals after someone takes a letter.
       * @enum {string}
       */
      next_dealer: 'left' | 'loser';
      /** @description False plays the variant Pig: the pack has one rank for each player, and all of it is dealt. Everyone passes one of their four cards, and then all pick up at once. */
      stock: boolean;
    };
    SpoonsPlayer: {
      /** @example p1 */
      id: string;
      /** @description Users' text: never put it in a page as HTML. */
      name: string;
      /** @enum {string} */
      kind: 'human' | 'bot' | 'guest';
      /**
       * @description How well a computer plays. Null for a person.
       * @enum {string|null}
       */
      level: 'easy' | 'standard' | 'expert' | null;
      /** @description Eliminated from the current game, or not taking part in it. */
      out: boolean;
      /** @description A computer is standing in. */
      away: boolean;
      left: boolean;
      ready: boolean;
      /** @description The player said, on joining, that a script plays this seat. */
      program: boolean;
      /** @description The app's own JSON object. */
      data: {
        [key: string]: unknown;
      };
      /** @description While this is set, the player is left out of any game that starts. */
      sitting_out: boolean;
      /** @description The player is a host, and can send a host's commands with their own token. */
      host: boolean;
      /** @description The player is at the table, but is not taking part in the current game. */
      benched: boolean;
      /** @description They left the current game while they were still in it. */
      forfeit: boolean;
      /** @description The operator's own id for the player. Sent only to a caller with the operator's key. */
      user?: string | null;
      letters: string;
    };
    /** @description How a round of Spoons ended. */
    SpoonsResult: {
      /** @enum {string} */
      reason: 'no_spoon' | 'false_grab' | 'stall' | 'void';
      /**
       * @description Who took a letter.
       * @example p1
       */
      loser: string | null;
      letter: string | null;
      /** @description Quickest first, by `ms`. */
      grabs: components['schemas']['Grab'][];
      /** @description Each player's hand when the round ended. */
      hands: {
        [key: string]: string[];
      };
    };
    /** @description A round of Spoons. */
    SpoonsRound: {
      /** @description The round's number, which does not restart with each game. Commands name a round by it. */
      number: number;
      /** @description The round's number within its game, counting from 1. */
      in_game: number;
      next_round_at: number | null;
      /**
       * @description Stays `passing` while the spoons are covered.
       * @enum {string}
       */
      phase: 'passing' | 'scramble' | 'over';
      /** @example p1 */
      dealer: string;
      stock: number;
      trash: number;
      /** @description Those dealt in, in this round's passing order. */
      seats: {
        [key: string]: components['schemas']['SpoonsSeat'];
      };
      /** @description Null while `peek` hides the spoons from you. */
      spoons: components['schemas']['Spoons'] | null;
      result: components['schemas']['SpoonsResult'] | null;
      /** @description With real spoons: the round of the host's latest report. */
      correctable_round?: number | null;
    };
    /** @description A round began. */
    SpoonsRoundDealtEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'round_dealt';
      round: number;
      /** @example p1 */
      dealer: string;
      /** @description How many cards are left to draw. */
      stock: number;
      /** @description Your own cards. */
      hand?: string[];
    };
    /** @description A round ended. */
    SpoonsRoundEndedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'round_ended';
      round: number;
      result: components['schemas']['SpoonsResult'];
    };
    SpoonsScorecard: {
      /** @description The table is for testing, so whoever opened it may control its deals or its clock. */
      sandbox: boolean;
      /** @description The table is kept at least until this time, unless it is closed. Each use of the table makes it later. */
      kept_until: number;
      /** @enum {string} */
      game: 'spoons';
      game_number: number;
      /** @description Those who took part. */
      players: components['schemas']['SpoonsPlayer'][];
      /** @example p1 */
      winner: string | null;
      /** @description The original winners, if the host has since corrected the winner. */
      winner_was: string[] | null;
      /** @description The host reported the game's rounds, and can correct its winner even after a rematch. */
      host_scored: boolean;
      /** @description The best first. Empty until the game is over. */
      results: components['schemas']['PlayerResult'][];
      rounds: components['schemas']['SpoonsScorecardRound'][];
      /** @description The game's `score_set` events. */
      adjustments: components['schemas']['Event'][];
    };
    SpoonsScorecardRound: {
      /** @enum {string} */
      reason: 'no_spoon' | 'false_grab' | 'stall' | 'void';
      /**
       * @description Who took a letter.
       * @example p1
       */
      loser: string | null;
      letter: string | null;
      /** @description Quickest first, by `ms`. */
      grabs: components['schemas']['Grab'][];
      /** @description Each player's hand when the round ended. */
      hands: {
        [key: string]: string[];
      };
      number: number;
      /** @example p1 */
      dealer: string;
      /** @description Each player's letters so far. */
      letters: {
        [key: string]: string;
      };
      /** @description The round's number within its game, counting from 1. */
      in_game: number;
      ended_at: number;
      /** @description Who played this round. A correction's `loser` must be one of them. */
      dealt_in: string[];
    };
    SpoonsSeat: {
      /** @description How many cards are in the hand. */
      cards: number;
      /** @description How many passed cards wait for this player. Without a stock, a card waits until all have passed. */
      waiting: number;
    };
    /** @description A table, as one caller may see it. */
    SpoonsView: {
      /** @description The room code. */
      id: string;
      /** @enum {string} */
      game: 'spoons';
      /** @description Goes up with each rematch. */
      game_number: number;
      /** @enum {string} */
      status: 'lobby' | 'playing' | 'paused' | 'finished';
      /** @enum {string|null} */
      paused_by: 'host' | 'idle' | null;
      /** @description A host has asked for a pause, which begins when the round ends. */
      pausing: boolean;
      join_url: string;
      /** @description The table is for testing, so whoever opened it may control its deals or its clock. */
      sandbox: boolean;
      /** @description The table was made by `POST /v1/matches`, and has no host. */
      match: boolean;
      room: components['schemas']['Room'];
      /** @description When the next game will start by itself. */
      starts_at: number | null;
      options: components['schemas']['SpoonsOptions'];
      /** @description In passing order. */
      players: components['schemas']['SpoonsPlayer'][];
      /**
       * @description Null if the game is not over, if nobody won, or if first place is shared.
       * @example p1
       */
      winner: string | null;
      /** @description The winner, or all who share first place. */
      winners: string[];
      /** @description The current time by the table's clock. */
      now: number;
      /** @description Null in the lobby. */
      round: components['schemas']['SpoonsRound'] | null;
      /** @description The `seq` of the last event that this view reflects. */
      seq: number;
      /** @description Null for a spectator. */
      you: components['schemas']['SpoonsYou'] | null;
    };
    /** @description The part of a view that is for this caller alone. */
    SpoonsYou: {
      /** @description The moves that you can make now without being refused or penalised. */
      can: ('back' | 'draw' | 'pass' | 'grab' | 'peek' | 'unpeek' | 'play' | 'slide' | 'slap')[];
      /**
       * @description Null for the host token and the operator's key.
       * @example p1
       */
      player: string | null;
      host: boolean;
      /** @description You see none of your cards and cannot move until this round ends, as after a host moves your seat. */
      blind: boolean;
      /** @description For a host: which of `start`, `deal`, `pause`, `resume`, `rematch`, `report`, `correct`, `add_bot`, `add_guest`, `move_seat`, `set_score`, `set_winner`, `return`, `name_host`, `close`, `replace_host_token` and `move_host` would now do something. */
      host_can?: string[];
      /** @description For a host: the last 20 people who left, the latest first. */
      departed?: components['schemas']['Departed'][];
      /** @description Your cards, with the most recently drawn last. */
      hand: string[];
      /** @description The rank of which you hold four, or null. */
      four_of_a_kind: string | null;
      /**
       * @description Whether your grab is waiting or has taken a spoon.
       * @enum {string|null}
       */
      grab: 'queued' | 'taken' | null;
      /** @description Null unless the table has `peek`. */
      peek: components['schemas']['Peek'] | null;
      /** @enum {unknown} */
      plays?: never;
      /** @enum {unknown} */
      slides?: never;
    };
    Standings: {
      /** @description The table is for testing, so whoever opened it may control its deals or its clock. */
      sandbox: boolean;
      /** @description The table is kept at least until this time, unless it is closed. Each use of the table makes it later. */
      kept_until: number;
      /** @description The finished games. A game that a rematch cut short is left out. */
      games: components['schemas']['FinishedGame'][];
      /** @description Most wins first. */
      players: components['schemas']['PlayerStanding'][];
    };
    /** @description Start the game */
    StartGame: {
      /** @description Seats computers until there are this many players. */
      fill_to?: number | null;
      /**
       * @description The level of the computers that `fill_to` seats; `standard` unless given.
       * @enum {string|null}
       */
      level?: 'easy' | 'standard' | 'expert' | null;
    };
    /** @description An event of a replay, and the state after it. */
    Step: {
      event: components['schemas']['Event'];
      /** @description The round as a view shows it, including what `peek` would hide. */
      round: components['schemas']['Round'];
      /** @description Every player's cards. */
      cards: {
        [key: string]: string[];
      };
    };
    StepPage: {
      /** @description The table is for testing, so whoever opened it may control its deals or its clock. */
      sandbox: boolean;
      steps: components['schemas']['Step'][];
      /** @description The next page's `from`, or null at the end. */
      next: number | null;
    };
    /** @description The stock ran out, so the trash was shuffled to make a new stock. */
    StockRecycledEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'stock_recycled';
      stock: number;
    };
    /** @description A table, as lists show it. */
    Summary: {
      /** @description The room code. */
      id: string;
      /** @enum {string} */
      game: 'spoons' | 'spit';
      /** @enum {string} */
      status: 'lobby' | 'playing' | 'paused' | 'finished';
      title: string | null;
      /** @description How many players are seated. */
      players: number;
      max_players: number;
      opened_at: number;
      /** @description The table's settings, with the app's `data`. Only the operator gets them. */
      room?: components['schemas']['Room'];
    };
    /** @description The table's room settings, game, options or seating order changed. */
    TableChangedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'table_changed';
    };
    /** @description The table was closed for good. */
    TableClosedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'table_closed';
    };
    /** @description A page of tables, the newest first. */
    TableList: {
      tables: components['schemas']['Summary'][];
      /** @description The `cursor` of the next page, or null on the last page. */
      next: string | null;
    };
    /** @description The table's log is full. The table can now only be closed, and its records can still be read. */
    TableRetiredEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'table_retired';
    };
    /** @description A player has a new token, by a transfer or by being seated again. The old token no longer works. */
    TokenReplacedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'token_replaced';
      /** @example p1 */
      player: string;
    };
    TransferCode: {
      /** @description Eight consonants. The code can be redeemed once. */
      code: string;
      expires_at: number;
      /** @description The table's `join_url`, with `#move=` and the code. At a match, or a table that has ever been listed, it is never a page that another player chose. */
      url: string;
      /** @description That URL as a QR code, in a `data:` URI of an SVG image. */
      qr: string;
    };
    /** @description Stop looking at the covered spoons early */
    UnpeekFrame: {
      /** @enum {string} */
      type: 'unpeek';
      /**
       * @description Echoed in the reply.
       * @example 7
       */
      id?: unknown;
      /** @description An idempotency key, shared with the `Idempotency-Key` header. */
      key?: string | null;
      /** @description The round that the move is meant for. */
      round?: number | null;
    };
    /** @description Stop looking at the covered spoons early */
    UnpeekMove: {
      /** @description The round that the move is meant for. */
      round?: number | null;
    };
    /** @description A table, as one caller may see it. */
    View: components['schemas']['SpoonsView'] | components['schemas']['SpitView'];
    WebhookData: {
      /** @description The room code. */
      table: string;
      /** @description When the table was opened. It tells apart two tables that had the same code. */
      opened_at: number;
      /** @enum {string} */
      game: 'spoons' | 'spit';
      game_number: number;
      /** @description The table is for testing, so whoever opened it may control its deals or its clock. */
      sandbox: boolean;
      /** @description The event, as a spectator sees it. */
      event: components['schemas']['Event'];
      /** @description Everyone who played in that game, including those who left. */
      players: components['schemas']['WebhookPlayer'][];
      room: components['schemas']['Room'];
    };
    /** @description The body of a webhook request. */
    WebhookMessage: {
      /** @description The event's type: `game_over`, `game_reopened`, `game_started`, `result_corrected`, `round_ended`, `table_closed`. */
      type: string;
      /** @description The event's `at`, in ISO 8601. */
      timestamp: string;
      data: components['schemas']['WebhookData'];
    };
    WebhookPlayer: {
      /** @example p1 */
      id: string;
      name: string;
      /** @description The player's id in the operator's own system. */
      user: string | null;
    };
    /** @description The host corrected the winner of an earlier game. */
    WinnerChangedEvent: {
      /** @description Counts the events that this viewer is shown, without gaps. */
      seq: number;
      /** @description When it happened, by the table's clock. */
      at: number;
      /** @enum {string} */
      type: 'winner_changed';
      game_number: number;
      /** @example p1 */
      winner: string | null;
      /** @description The best first. */
      results: components['schemas']['PlayerResult'][];
    };
    /** @description The part of a view that is for this caller alone. */
    You: components['schemas']['SpoonsYou'] | components['schemas']['SpitYou'];
    ListTablesQuery: {
      game?: ('spoons' | 'spit') | null;
      /** @description Tables on a page: 50 unless given, and more than 100 counts as 100. */
      limit?: number | null;
      /** @description The previous page's `next`. */
      cursor?: string | null;
    };
    GetEventsQuery: {
      /** @description The last `seq` that you got. Without it, events start at the oldest that can be resumed. */
      after?: number | null;
      /** @description Seconds to wait for an event: 0 unless given, and more than 30 counts as 30. */
      wait?: number | null;
      /** @description `true` adds `presence` to the answer, and ends the wait when presence changes. */
      presence?: boolean | null;
    };
    GetScorecardQuery: {
      /** @description An earlier game's number. */
      game?: number | null;
    };
    PrintScorecardQuery: {
      /** @description An earlier game's number. */
      game?: number | null;
    };
    ExportScorecardQuery: {
      /** @description An earlier game's number. */
      game?: number | null;
      /** @description The cell separator. Spreadsheets in decimal-comma locales expect `;`. */
      separator?: (',' | ';') | null;
    };
    ExportStandingsQuery: {
      /** @description The cell separator. Spreadsheets in decimal-comma locales expect `;`. */
      separator?: (',' | ';') | null;
    };
    GetStepsQuery: {
      /** @description How many steps to skip: the previous page's `next`. */
      from?: number | null;
    };
    ListAllTablesQuery: {
      game?: ('spoons' | 'spit') | null;
      /** @description Tables on a page: 50 unless given, and more than 100 counts as 100. */
      limit?: number | null;
      /** @description The previous page's `next`. */
      cursor?: string | null;
      status?: ('lobby' | 'playing' | 'paused' | 'finished') | null;
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}

export type AddPlayer = components['schemas']['AddPlayer'];
export type AdvanceClock = components['schemas']['AdvanceClock'];
export type BackFrame = components['schemas']['BackFrame'];
export type BackMove = components['schemas']['BackMove'];
export type CardDrawnEvent = components['schemas']['CardDrawnEvent'];
export type CardPassedEvent = components['schemas']['CardPassedEvent'];
export type CardPlayedEvent = components['schemas']['CardPlayedEvent'];
export type CardSlidEvent = components['schemas']['CardSlidEvent'];
export type CardsSpatEvent = components['schemas']['CardsSpatEvent'];
export type ChangeTable = components['schemas']['ChangeTable'];
export type ClientFrame = components['schemas']['ClientFrame'];
export type CountdownChangedEvent = components['schemas']['CountdownChangedEvent'];
export type Deal = components['schemas']['Deal'];
export type DealRound = components['schemas']['DealRound'];
export type Departed = components['schemas']['Departed'];
export type DrawFrame = components['schemas']['DrawFrame'];
export type DrawMove = components['schemas']['DrawMove'];
export type Event = components['schemas']['Event'];
export type EventPage = components['schemas']['EventPage'];
export type EventsFrame = components['schemas']['EventsFrame'];
export type FindMatch = components['schemas']['FindMatch'];
export type FinishedGame = components['schemas']['FinishedGame'];
export type FumbleOverEvent = components['schemas']['FumbleOverEvent'];
export type FumbledEvent = components['schemas']['FumbledEvent'];
export type GameOverEvent = components['schemas']['GameOverEvent'];
export type GamePausedEvent = components['schemas']['GamePausedEvent'];
export type GameReopenedEvent = components['schemas']['GameReopenedEvent'];
export type GameResumedEvent = components['schemas']['GameResumedEvent'];
export type GameStartedEvent = components['schemas']['GameStartedEvent'];
export type Grab = components['schemas']['Grab'];
export type GrabFrame = components['schemas']['GrabFrame'];
export type GrabMove = components['schemas']['GrabMove'];
export type GrabOutcome = components['schemas']['GrabOutcome'];
export type GrabQueuedEvent = components['schemas']['GrabQueuedEvent'];
export type Health = components['schemas']['Health'];
export type HeartbeatFrame = components['schemas']['HeartbeatFrame'];
export type HelloFrame = components['schemas']['HelloFrame'];
export type HostClaimedEvent = components['schemas']['HostClaimedEvent'];
export type HostMovedEvent = components['schemas']['HostMovedEvent'];
export type HostPresence = components['schemas']['HostPresence'];
export type HostToken = components['schemas']['HostToken'];
export type HostTokenReplacedEvent = components['schemas']['HostTokenReplacedEvent'];
export type LegalPlay = components['schemas']['LegalPlay'];
export type LegalSlide = components['schemas']['LegalSlide'];
export type Matched = components['schemas']['Matched'];
export type OfferTransfer = components['schemas']['OfferTransfer'];
export type OpenTable = components['schemas']['OpenTable'];
export type Opened = components['schemas']['Opened'];
export type OptionChanges = components['schemas']['OptionChanges'];
export type Outcome = components['schemas']['Outcome'];
export type PassFrame = components['schemas']['PassFrame'];
export type PassMove = components['schemas']['PassMove'];
export type PauseAskedEvent = components['schemas']['PauseAskedEvent'];
export type PauseCalledOffEvent = components['schemas']['PauseCalledOffEvent'];
export type Peek = components['schemas']['Peek'];
export type PeekEndedEvent = components['schemas']['PeekEndedEvent'];
export type PeekFrame = components['schemas']['PeekFrame'];
export type PeekMove = components['schemas']['PeekMove'];
export type PeekReadyEvent = components['schemas']['PeekReadyEvent'];
export type PeekStartedEvent = components['schemas']['PeekStartedEvent'];
export type Pile = components['schemas']['Pile'];
export type PingFrame = components['schemas']['PingFrame'];
export type PlayAgain = components['schemas']['PlayAgain'];
export type PlayFrame = components['schemas']['PlayFrame'];
export type PlayMove = components['schemas']['PlayMove'];
export type Player = components['schemas']['Player'];
export type PlayerAwayEvent = components['schemas']['PlayerAwayEvent'];
export type PlayerBackEvent = components['schemas']['PlayerBackEvent'];
export type PlayerChangedEvent = components['schemas']['PlayerChangedEvent'];
export type PlayerJoinedEvent = components['schemas']['PlayerJoinedEvent'];
export type PlayerLeftEvent = components['schemas']['PlayerLeftEvent'];
export type PlayerOutEvent = components['schemas']['PlayerOutEvent'];
export type PlayerPresence = components['schemas']['PlayerPresence'];
export type PlayerRenamedEvent = components['schemas']['PlayerRenamedEvent'];
export type PlayerResult = components['schemas']['PlayerResult'];
export type PlayerReturnedEvent = components['schemas']['PlayerReturnedEvent'];
export type PlayerStanding = components['schemas']['PlayerStanding'];
export type Presence = components['schemas']['Presence'];
export type PresenceFrame = components['schemas']['PresenceFrame'];
export type Problem = components['schemas']['Problem'];
export type RedeemTransfer = components['schemas']['RedeemTransfer'];
export type Redeemed = components['schemas']['Redeemed'];
export type RematchEvent = components['schemas']['RematchEvent'];
export type RenamePlayer = components['schemas']['RenamePlayer'];
export type Replay = components['schemas']['Replay'];
export type ReplyFrame = components['schemas']['ReplyFrame'];
export type Report = components['schemas']['Report'];
export type ResultCorrectedEvent = components['schemas']['ResultCorrectedEvent'];
export type ReturnPlayer = components['schemas']['ReturnPlayer'];
export type Returned = components['schemas']['Returned'];
export type Room = components['schemas']['Room'];
export type RoomChanges = components['schemas']['RoomChanges'];
export type Round = components['schemas']['Round'];
export type RoundDealtEvent = components['schemas']['RoundDealtEvent'];
export type RoundEndedEvent = components['schemas']['RoundEndedEvent'];
export type RoundResult = components['schemas']['RoundResult'];
export type SaidEvent = components['schemas']['SaidEvent'];
export type SandboxRequest = components['schemas']['SandboxRequest'];
export type Say = components['schemas']['Say'];
export type SayFrame = components['schemas']['SayFrame'];
export type ScoreSetEvent = components['schemas']['ScoreSetEvent'];
export type Scorecard = components['schemas']['Scorecard'];
export type Seated = components['schemas']['Seated'];
export type ServerFrame = components['schemas']['ServerFrame'];
export type SetWinner = components['schemas']['SetWinner'];
export type Slap = components['schemas']['Slap'];
export type SlapFrame = components['schemas']['SlapFrame'];
export type SlapMove = components['schemas']['SlapMove'];
export type SlapOpenedEvent = components['schemas']['SlapOpenedEvent'];
export type SlapOutcome = components['schemas']['SlapOutcome'];
export type SlapQueuedEvent = components['schemas']['SlapQueuedEvent'];
export type SlideFrame = components['schemas']['SlideFrame'];
export type SlideMove = components['schemas']['SlideMove'];
export type SnapshotFrame = components['schemas']['SnapshotFrame'];
export type SpitCalledEvent = components['schemas']['SpitCalledEvent'];
export type SpitCalledOffEvent = components['schemas']['SpitCalledOffEvent'];
export type SpitOptions = components['schemas']['SpitOptions'];
export type SpitPlayer = components['schemas']['SpitPlayer'];
export type SpitResult = components['schemas']['SpitResult'];
export type SpitRound = components['schemas']['SpitRound'];
export type SpitRoundDealtEvent = components['schemas']['SpitRoundDealtEvent'];
export type SpitRoundEndedEvent = components['schemas']['SpitRoundEndedEvent'];
export type SpitScorecard = components['schemas']['SpitScorecard'];
export type SpitScorecardRound = components['schemas']['SpitScorecardRound'];
export type SpitSeat = components['schemas']['SpitSeat'];
export type SpitView = components['schemas']['SpitView'];
export type SpitYou = components['schemas']['SpitYou'];
export type SpoonTakenEvent = components['schemas']['SpoonTakenEvent'];
export type Spoons = components['schemas']['Spoons'];
export type SpoonsOptions = components['schemas']['SpoonsOptions'];
export type SpoonsPlayer = components['schemas']['SpoonsPlayer'];
export type SpoonsResult = components['schemas']['SpoonsResult'];
export type SpoonsRound = components['schemas']['SpoonsRound'];
export type SpoonsRoundDealtEvent = components['schemas']['SpoonsRoundDealtEvent'];
export type SpoonsRoundEndedEvent = components['schemas']['SpoonsRoundEndedEvent'];
export type SpoonsScorecard = components['schemas']['SpoonsScorecard'];
export type SpoonsScorecardRound = components['schemas']['SpoonsScorecardRound'];
export type SpoonsSeat = components['schemas']['SpoonsSeat'];
export type SpoonsView = components['schemas']['SpoonsView'];
export type SpoonsYou = components['schemas']['SpoonsYou'];
export type Standings = components['schemas']['Standings'];
export type StartGame = components['schemas']['StartGame'];
export type Step = components['schemas']['Step'];
export type StepPage = components['schemas']['StepPage'];
export type StockRecycledEvent = components['schemas']['StockRecycledEvent'];
export type Summary = components['schemas']['Summary'];
export type TableChangedEvent = components['schemas']['TableChangedEvent'];
export type TableClosedEvent = components['schemas']['TableClosedEvent'];
export type TableList = components['schemas']['TableList'];
export type TableRetiredEvent = components['schemas']['TableRetiredEvent'];
export type TokenReplacedEvent = components['schemas']['TokenReplacedEvent'];
export type TransferCode = components['schemas']['TransferCode'];
export type UnpeekFrame = components['schemas']['UnpeekFrame'];
export type UnpeekMove = components['schemas']['UnpeekMove'];
export type View = components['schemas']['View'];
export type WebhookData = components['schemas']['WebhookData'];
export type WebhookMessage = components['schemas']['WebhookMessage'];
export type WebhookPlayer = components['schemas']['WebhookPlayer'];
export type WinnerChangedEvent = components['schemas']['WinnerChangedEvent'];
export type You = components['schemas']['You'];
export type ListTablesQuery = components['schemas']['ListTablesQuery'];
export type GetEventsQuery = components['schemas']['GetEventsQuery'];
export type GetScorecardQuery = components['schemas']['GetScorecardQuery'];
export type PrintScorecardQuery = components['schemas']['PrintScorecardQuery'];
export type ExportScorecardQuery = components['schemas']['ExportScorecardQuery'];
export type ExportStandingsQuery = components['schemas']['ExportStandingsQuery'];
export type GetStepsQuery = components['schemas']['GetStepsQuery'];
export type ListAllTablesQuery = components['schemas']['ListAllTablesQuery'];
