import type { Scorecard, SpoonsScorecardRound, SpoonsView } from 'spoons-api-client';

export type SpoonsScorecard = Omit<Scorecard, 'players' | 'rounds'> & {
  players: SpoonsView['players'];
  rounds: SpoonsScorecardRound[];
};

/** How a round with real spoons ended. */
export interface Outcome {
  loser: string | null;
  reason: string;
}

/** One round of a tally. Here and in taps, rounds count from 1 in each game, as people count them. */
export interface Line {
  round: number;
  dealer: string;
  dealtIn: string[];
  /** Null while the round is being played. */
  outcome: Outcome | null;
  /** True if an unsaved correction is expected to make this round void. */
  abandoned?: boolean;
}

export type Scorer = SpoonsView['players'][number] & {
  letters: string;
  /** The number of letters, which can be more than the word has. */
  marks: number;
  /** How many rounds had ended when this player joined. */
  arrivedAfter: number;
};

/** A game with real spoons, as a score sheet. */
export interface Tally {
  game: number;
  options: SpoonsView['options'];
  /** How many rounds the table's earlier games had. The API's round numbers include them. */
  roundsBefore: number;
  lines: Line[];
  players: Scorer[];
  /** The round whose result the host gave last. */
  latestReport: number | null;
  isOver: boolean;
  /** The winners' ids. With `ends: first_out`, several can share first place. */
  winners: string[];
}

/** What the console last read from the server. */
export interface Reading {
  view: SpoonsView;
  tally: Tally;
  /** By game number, the rounds of each earlier game that an unsaved tap refers to. */
  earlier: Record<number, Line[]>;
}

/** A round's result to report, or a deal if there is no `outcome`. */
export interface Command {
  round: number;
  outcome?: Outcome;
  /** Given for a correction: the loser that the host saw, and means to replace. */
  was?: string | null;
}

/** One deal or result that the host entered on the console. */
export interface Tap extends Command {
  id: string;
  game: number;
  /** The loser's name at the time of the tap. */
  name?: string;
  /** True for a deal that follows an `abandoned` round. */
  dealsAgain?: boolean;
  /** True if the tap waits for the host's decision. */
  listed?: boolean;
  /** The error code, if the server refused the tap. */
  refusal?: string;
}

/** Why a tap cannot be applied. `undecided` means that nothing is in its way now, but the host has yet to decide. */
export type Obstacle = 'earlier_game' | 'game_over' | 'not_dealt_in' | 'other_result' | 'undecided';

/** What the first tap needs: a new list of taps, or a command (`isLast` if that completes the tap), or a decision. */
export type Step = { taps: Tap[] } | { command: Command; isLast: boolean } | { obstacle: Obstacle };

export interface Forecast extends Reading {
  /** The first tap that cannot be applied, and all the taps after it. */
  listed: Tap[];
  obstacle: Obstacle | null;
}
