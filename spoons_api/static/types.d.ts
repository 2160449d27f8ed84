// The shapes that the web client's files hand each other. The API's own are in `spoons-api-client`.

import type { Player, Scorecard, Step, TableEvent, View } from 'spoons-api-client';
import type { Table } from './table/table.js';
import type { Description } from './ui/dom.js';

/** Something to draw. What is false, null or empty draws nothing. */
export type Child = Description | string | number | false | null | undefined | Child[];

/** Attributes, apart from these. */
export interface Props {
  /** Identity among siblings. */
  key?: string | number;
  class?: Record<string, unknown>;
  style?: Record<string, string | number>;
  /** Is given the new element. */
  created?(element: HTMLElement): void;
  [name: string]: unknown;
}

export interface Screen {
  draw(): Child;
  leave?(): void;
  sheetToggled?(): void;
}

export interface Sheet {
  title: string;
  draw(): Child;
  closeLabel?: string;
  closed?(): void;
}

/** This browser's place at a table. A watcher has neither token. */
export interface Seat {
  code: string;
  /** A player's own. It also does what a host may, while that player is a host. */
  token?: string;
  /** The opener's, which alone can close the table or sign other hosts out. */
  hostToken?: string;
  /** This browser opened the table itself, so nobody else chose its `join_url`. */
  opened?: boolean;
  /** The players whom this host sat out for a game that had no room for them. */
  satOut?: string[];
  player?: string;
  name?: string;
  practice?: boolean;
  /** In practice, the options that every game here has, whichever are preferred. */
  variant?: Options;
  /** It came from a quick match, so the table has no host. */
  match?: boolean;
  /** Its match had not started when it was last seen. */
  waiting?: boolean;
  /** The name of the game that was being played there. */
  game?: string;
  /** What was going on there, and when. */
  about?: string;
  seenAt?: number;
}

export type Level = NonNullable<Player['level']>;
export type OptionValue = string | number | boolean | null;
export type Options = Record<string, OptionValue>;
export type Choices<Value = OptionValue> = [value: Value, label: string][];
export type OptionRow = [name: string, label: string, choices: Choices];

/** By the key's name, in lower case. */
export type KeyBindings = Record<string, { down(): unknown; up?(): unknown }>;

export interface Board {
  draw(): Child;
  keys?(): KeyBindings;
  /** A button of its own in the top bar. */
  barButton?(): Child;
  /** The round of the game that it shows, where that is not the view's. */
  round?(): number | undefined;
}

/** A wave, a volume, the seconds a note, and the notes in hertz. */
export type Tune = [wave: OscillatorType, volume: number, seconds: number, notes: number[]];

/** One way to play a game, such as with real cards. */
export interface Mode {
  label: string;
  /** The options that make it this mode. */
  options: Options;
  /** Its button on the front page, if it has one. */
  hostLabel?: string;
  /** The host runs the game by hand, so no computer can sit down and nothing starts by itself. */
  refereed?: boolean;
  /** How many can play, where that is not the game's `players.most`. */
  seats?: number;
  /** People without a device can be seated. */
  guests?: boolean;
}

export type Result = NonNullable<NonNullable<View['round']>['result']>;
export type ScorecardRound = Scorecard['rounds'][number];

/** All that the shared screens know of a game. */
export interface Game<V extends View = View, R = Result, Row = ScorecardRound> {
  name: V['game'];
  title: string;
  players: { least: number; most: number };
  /** The first is the plain game, which practice uses. */
  modes: Mode[];
  /** Other games that some of its options make. Each has a button on the front page. */
  variants?: { title: string; options: Options }[];

  defaults(saved: Record<string, unknown>): Options;
  /** Overrules options that cannot go with the others. */
  reconcile?(options: Options): Options;
  /** Makes the fields for one opening of the options sheet. */
  optionFields(change: (changes: Options) => void): (options: Options) => Child;
  shortRules(options: Options): string[];
  /** How many rounds a game takes, and the button that changes the options to another length. */
  length?(options: Options, players: number): { text: string; label: string; changes: Options };
  /** Paragraphs, by heading. */
  rules: Record<string, string[]>;
  touch: [move: string, gesture: string][];
  keys: [key: string, effect: string][];

  board(table: Table<V>): Board;
  /** Whether someone could sit down while the game goes on. */
  takesLateArrivals(view: V): boolean;
  /** What follows if this player goes during a game, where it is not a plain forfeit. */
  departure?(view: V, player: Player): string | null;
  /** A headline, and one line on why. */
  resultText(view: V, result: R): [string, string];
  /** Why the winner won. */
  victoryText(view: V): string;
  /** Goes above a round's result. */
  resultBadge?(view: V, result: R): Child;
  /** This player's time in the round's race, in milliseconds. */
  reactionOf(result: R, player: string): number | undefined;
  /** Guests' words for the game's error codes. Null is for one that only means that the game moved on first. */
  refusals: Record<string, string | null>;

  scorecard: {
    legend(rounds: Row[]): string;
    /** Under a round's number. */
    remark(round: Row): string | null;
    /** The options of an earlier game, as far as its scorecard shows them and its wording needs them. */
    optionsOf?(card: Scorecard): Options;
    cell(round: Row, player: Player, view: V): Child;
    total?(player: Player, view: V): Child;
    footnotes?(card: Scorecard, view: V): string[];
  };
  /** Lets the host change a round. `watch` steps through it. */
  openCorrection?(table: Table<V>, round: Row, watch: (() => void) | null): void;
  /** What else the host can do to one player, in a refereed game. */
  seatControls?(table: Table<V>, player: Player): Child;
  replay: {
    has(round: Row): boolean;
    /** The players with their scores before and after the last of these results, where a round's view lacks them. */
    scores?(view: V, results: R[]): { before: Player[]; after: Player[] };
    caption(view: V, event: TableEvent): string | undefined;
    draw(view: V, step: Step): Child;
  };

  animate(event: TableEvent, view: V): void;
  tune(event: TableEvent, view: V): Tune | false | undefined;
  news(event: TableEvent, view: V): string | false | undefined;
  urgentNews(event: TableEvent, view: V): string | false | undefined;
}
