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
  /** The forecast is that a correction makes the round void. */
  abandoned?: boolean;
}

export type Scorer = SpoonsView['players'][number] & {
  letters: string;
  /** The number of letters, which can be more than the word has. */
  marks: number;
  /** How many rounds had ended when they joined. */
  arrivedAfter: number;
};

/** A game with real spoons, as a score sheet. */
export interface Tally {
  game: number;
  options: SpoonsView['options'];
  /** The rounds of the night's earlier games. The API's round numbers count on from them. */
  roundsBefore: number;
  lines: Line[];
  players: Scorer[];
  /** The round whose result the host gave last. */
  latestReport: number | null;
  isOver: boolean;
}

/** What the console last read from the server. */
export interface Reading {
  view: SpoonsView;
  tally: Tally;
  /** The rounds of earlier games that taps are about, by game. */
  earlier: Record<number, Line[]>;
}

/** A result, or without an `outcome` a deal. */
export interface Command {
  round: number;
  outcome?: Outcome;
  /** Makes the result a correction: the loser that the host saw, and means to replace. */
  was?: string | null;
}

/** One thing that the host said. */
export interface Tap extends Command {
  id: string;
  game: number;
  /** The loser's, as it was at the time. */
  name?: string;
  /** A deal that follows an `abandoned` round. */
  dealsAgain?: boolean;
  /** It waits for the host's decision. */
  listed?: boolean;
  /** The error code, if the server refused it. */
  refusal?: string;
}

/** Why a tap cannot be applied. `undecided` is for a listed tap with nothing in its way that the console can see. */
export type Obstacle = 'earlier_game' | 'game_over' | 'not_dealt_in' | 'other_result' | 'undecided';

/** The taps that are left, when no command is needed; or a command, which may be the tap's last; or an obstacle. */
export type Step = { taps: Tap[] } | { command: Command; isLast: boolean } | { obstacle: Obstacle };

export interface Forecast extends Reading {
  /** The first tap that cannot be applied, and those behind it. */
  listed: Tap[];
  obstacle: Obstacle | null;
}
