// The banner under the top bar. It explains what the board cannot, such as hidden cards or an offline host.

import { isGameOn } from '../table/capacity.js';
import { waitingText, watchersTakeOverButton } from '../table/hosts.js';
import { newMatchButton } from '../table/matches.js';
import { isOffline } from '../table/people.js';
import { h } from '../ui/dom.js';
import { button } from '../ui/widgets.js';

/** @import { Table } from '../table/table.js' */
/** @import { Child } from '../types.js' */

/** @typedef {[text: string, wayOn?: Child] | null} Line */

/** @type {(table: Table) => Line} */
const blindness = ({ view, me, mode }) => {
  if (!view.you?.blind) return null;
  if (me?.forfeit) return ['You left this game, so a computer finishes your round. You can play the next game.'];
  const meanwhile = mode.refereed ? 'The host can void the round.' : 'A computer finishes the round.';
  return [`So that nobody can read a hand by moving a seat, your cards are hidden until the next deal. ${meanwhile}`];
};

/** @type {(table: Table) => Line} */
const missingHost = (table) => {
  const { view, hostGoneAt, mode } = table;
  const needsHost = view.room.host_claim_ms !== null || mode.refereed;
  if (view.you || hostGoneAt === null || !needsHost) return null;
  if (view.room.locked) return ['The host is offline. The table is locked, so a watcher cannot take over.'];
  return [waitingText(table), watchersTakeOverButton(table)];
};

/** @type {(table: Table) => Line} */
const spentMatch = (table) => {
  const { view, me } = table;
  if (!view.match || !me || !isGameOn(view)) return null;
  if (me.out) return ['You are out of this game.', newMatchButton(table)];
  const opponents = view.players.filter((player) => player.kind === 'human' && player !== me);
  const haveGone = opponents.length > 0 && opponents.every((player) => player.left || isOffline(table, player));
  return haveGone ? ['The other people have gone.', newMatchButton(table)] : null;
};

/** @type {(table: Table) => Line} */
const comingPause = (table) => {
  if (!table.view.pausing) return null;
  const callOff = table.isHost && button('Call it off', () => table.call('POST', '/resume'));
  return ['The game pauses when this round ends. Among strangers, a host cannot stop a round.', callOff];
};

/** @param {Table} table */
export function banner(table) {
  const line = blindness(table) ?? missingHost(table) ?? spentMatch(table) ?? comingPause(table);
  return line && h('div.banner', h('p', { role: 'status' }, line[0]), line[1]);
}
