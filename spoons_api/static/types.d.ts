// The types that the web client's files share. The API's own types are in `spoons-api-client`.

import type { Player, Scorecard, Step, TableEvent, View } from 'spoons-api-client';
import type { Table } from './table/table.js';
import type { Description } from './ui/dom.js';

/** Something to draw. What is false, null or empty draws nothing. */
export type Child = Description | string | number | false | null | undefined | Child[];

/** An element's attributes and event handlers. The names below have special meanings. */
export interface Props {
  /** Tells the element from its siblings between redraws, as in React. */
  key?: string | number;
  class?: Record<string, unknown>;
  style?: Record<string, string | number>;
  /** Called with the element when it is first created. */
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
  /** The player's token. It also does what a host may, while that player is a host. */
  token?: string;
  /** The opener's host token. Only it can close the table or sign other hosts out. */
  hostToken?: string;
  /** True if this browser opened the table, so that nobody else chose its `join_url`. */
  opened?: boolean;
  /** The players whom this host sat out for a game that had no room for them. */
  satOut?: string[];
  player?: string;
  name?: string;
  practice?: boolean;
  /** For practice: options that override the preferred ones in every game at this table, as for Pig. */
  variant?: Options;
  /** True for a seat in a quick match, which has no host. */
  match?: boolean;
  /** True if the seat's match had not started when it was last seen. */
  waiting?: boolean;
  /** The name of the game that was being played there. */
  game?: string;
  /** The table's state in words for the front page, such as "Spoons, round 3". `seenAt` says when. */
  about?: string;
  seenAt?: number;
}

export type Level = NonNullable<Player['level']>;
export type OptionValue = string | number | boolean | null;
export type Options = Record<string, OptionValue>;
export type Choices<Value = OptionValue> = [value: Value, label: string][];
export type OptionRow = [name: string, label: string, choices: Choices];

/** What each key does, by the key's name in lower case. */
export type KeyBindings = Record<string, { down(): unknown; up?(): unknown }>;

export interface Board {
  draw(): Child;
  keys?(): KeyBindings;
  /** Draws an extra button for the top bar. */
  barButton?(): Child;
  /** Returns the round to name in the top bar, if it differs from the view's. */
  round?(): number | undefined;
}

/** A sound: its waveform, its volume, the length of each note in seconds, and the notes in hertz. */
export type Tune = [wave: OscillatorType, volume: number, seconds: number, notes: number[]];

/** One way to play a game, such as with real cards. */
export interface Mode {
  label: string;
  /** The options that define this mode. */
  options: Options;
  /** The label of the mode's button on the front page, if it has one. */
  hostLabel?: string;
  /** True if the host scores the game by hand. No computer can then sit down, and nothing starts by itself. */
  refereed?: boolean;
  /** How many can play, where that is not the game's `players.most`. */
  seats?: number;
  /** True if people without a device can be seated. */
  guests?: boolean;
}

export type Result = NonNullable<NonNullable<View['round']>['result']>;
export type ScorecardRound = Scorecard['rounds'][number];

/** All that the shared screens know of a game. */
export interface Game<V extends View = View, R = Result, Row = ScorecardRound> {
  name: V['game'];
  title: string;
  players: { least: number; most: number };
  /** The ways to play. The first is the plain game, which practice uses. */
  modes: Mode[];
  /** Named sets of options, such as Pig. Each has a button on the front page. */
  variants?: { title: string; options: Options }[];

  defaults(saved: Record<string, unknown>): Options;
  /** Returns the options with any that conflict turned off. */
  reconcile?(options: Options): Options;
  /** Returns a function that draws the game's options. It is called each time that the options sheet opens. */
  optionFields(change: (changes: Options) => void): (options: Options) => Child;
  shortRules(options: Options): string[];
  /** How many rounds a game takes, and the button that changes the options to another length. */
  length?(options: Options, players: number): { text: string; label: string; changes: Options };
  /** The full rules, as paragraphs by heading. */
  rules: Record<string, string[]>;
  touch: [move: string, gesture: string][];
  keys: [key: string, effect: string][];

  board(table: Table<V>): Board;
  /** Whether someone could sit down while the game goes on. */
  takesLateArrivals(view: V): boolean;
  /** Says what happens if this player leaves during a game. Null means a plain forfeit. */
  departure?(view: V, player: Player): string | null;
  /** Returns a round's result as a headline and a reason. */
  resultText(view: V, result: R): [string, string];
  /** Says why the winner won. */
  victoryText(view: V): string;
  /** Draws a badge above a round's result. */
  resultBadge?(view: V, result: R): Child;
  /** This player's time in the round's race, in milliseconds. */
  reactionOf(result: R, player: string): number | undefined;
  /** The wording of the game's error codes. Null hides a refusal that only means that the game had moved on. */
  refusals: Record<string, string | null>;

  scorecard: {
    legend(rounds: Row[]): string;
    /** Returns the remark under a round's number, such as "void". */
    remark(round: Row): string | null;
    /** Infers from an earlier game's scorecard the options that its wording needs. */
    optionsOf?(card: Scorecard): Options;
    cell(round: Row, player: Player, view: V): Child;
    total?(player: Player, view: V): Child;
    footnotes?(card: Scorecard, view: V): string[];
  };
  /** Opens the sheet in which the host corrects a round. `watch` opens the round's replay. */
  openCorrection?(table: Table<V>, round: Row, watch: (() => void) | null): void;
  /** Draws the host's extra controls for one player, in a `refereed` mode. */
  seatControls?(table: Table<V>, player: Player): Child;
  replay: {
    has(round: Row): boolean;
    /** Returns the players with their scores before and after the last of these results, if steps lack the scores. */
    scores?(view: V, results: R[]): { before: Player[]; after: Player[] };
    caption(view: V, event: TableEvent): string | undefined;
    draw(view: V, step: Step): Child;
  };

  animate(event: TableEvent, view: V): void;
  tune(event: TableEvent, view: V): Tune | false | undefined;
  news(event: TableEvent, view: V): string | false | undefined;
  urgentNews(event: TableEvent, view: V): string | false | undefined;
}
