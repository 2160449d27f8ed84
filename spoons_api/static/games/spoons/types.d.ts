import type { SpoonsRound, SpoonsView, You } from 'spoons-api-client';
import type { Table } from '../../table/table.js';

export type SpoonsTable = Table<SpoonsView>;

/** A view that has a round. */
export type Dealt = SpoonsView & { round: SpoonsRound };

/** A view that has a round in which the viewer holds cards. */
export type Holding = Dealt & { you: You & { player: string; hand: string[] } };
