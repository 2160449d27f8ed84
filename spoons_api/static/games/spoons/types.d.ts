import type { SpoonsRound, SpoonsView, You } from 'spoons-api-client';
import type { Table } from '../../table/table.js';

export type SpoonsTable = Table<SpoonsView>;

/** What a board is drawn from: there is a round. */
export type Dealt = SpoonsView & { round: SpoonsRound };

/** And this device holds cards in it. */
export type Holding = Dealt & { you: You & { player: string; hand: string[] } };
