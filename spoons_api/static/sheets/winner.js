// Lets the host correct the winner of an earlier game that the host scored.

import { h } from '../ui/dom.js';
import { nameOf, wholeName } from '../ui/names.js';
import { closeSheet, openSheet, shownSheet } from '../ui/shell.js';
import { button } from '../ui/widgets.js';

/** @import { Scorecard } from 'spoons-api-client' */
/** @import { Table } from '../table/table.js' */

/** @type {(card: Scorecard, ids: string[]) => string} */
const namesOf = (card, ids) => ids.map((id) => nameOf(card, id)).join(' and ') || 'nobody';

export const winnersOf = (/** @type {Scorecard} */ { results }) =>
  results.filter(({ won }) => won).map(({ player }) => player);

/**
 * @param {Table} table
 * @param {Scorecard} card
 */
function openWinners(table, card) {
  /** @param {string | null} player */
  async function choose(player) {
    const isChanged = await table.call('PUT', `/games/${card.game_number}/winner`, { player });
    if (isChanged && shownSheet() === sheet) closeSheet();
  }

  const draw = () => [
    h('p', `As it stands, ${namesOf(card, winnersOf(card))} won. Whoever you choose changes places with them.`),
    h(
      'div.fields.names',
      card.players.map((player) => button(wholeName(player), () => choose(player.id), { key: player.id })),
    ),
    button('Nobody', () => choose(null), { kind: 'quiet' }),
  ];
  const sheet = { title: `Who won game ${card.game_number}?`, closeLabel: 'Cancel', draw };
  openSheet(sheet);
}

/**
 * Draws the note that a game's winner was changed, and the host's button to change it.
 * @param {Table} table
 * @param {Scorecard} card
 */
export function winnerRuling(table, card) {
  const isEarlier = card.game_number < table.view.game_number;
  const canChange = table.hostCan('set_winner') && isEarlier && card.host_scored && card.results.length > 0;
  const [was, now] = [namesOf(card, card.winner_was ?? []), namesOf(card, winnersOf(card))];
  return [
    card.winner_was && h('p', `The host changed the winner from ${was} to ${now}.`),
    canChange && button('Change the winner', () => openWinners(table, card)),
  ];
}
