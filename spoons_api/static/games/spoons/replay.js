// Draws one step in the replay of a round of Spoons, with every hand face up.

import { cardFace, cardName, spoon } from '../../ui/cards.js';
import { h } from '../../ui/dom.js';
import { does, wholeName, whom } from '../../ui/names.js';
import { note } from '../../ui/widgets.js';
import { speltLabel } from './words.js';

/** @import { SpoonsResult, SpoonsRound, SpoonsScorecardRound, SpoonsView, Step, TableEvent } from 'spoons-api-client' */

/** Whether a round has a replay. A round with real cards has none. */
export const has = (/** @type {SpoonsScorecardRound} */ { hands }) => Object.values(hands).some((hand) => hand.length);

/**
 * Returns the players with their letters before and after the last of these results.
 * @param {SpoonsView} view
 * @param {(SpoonsResult | SpoonsScorecardRound)[]} results The game's results, from its first round on.
 */
export function scores({ players }, results) {
  const last = results[results.length - 1];
  // Prefer a scorecard row's own letters, which include a latecomer's and those that the host set.
  const speltBy = (/** @type {string} */ id) =>
    'letters' in last
      ? (last.letters[id] ?? '')
      : results.map(({ loser, letter }) => (loser === id ? letter : '')).join('');
  const after = players.map((player) => ({ ...player, letters: speltBy(player.id) }));
  const before = after.map((player) =>
    player.id === last.loser ? { ...player, letters: [...player.letters].slice(0, -1).join('') } : player,
  );
  return { before, after };
}

/**
 * @param {SpoonsView} view
 * @param {TableEvent} event
 */
export function caption(view, event) {
  const card = 'card' in event && event.card ? `the ${cardName(event.card)}` : 'a card';
  switch (event.type) {
    case 'card_drawn':
      return `${does(view, event.player, 'draw')} ${card}`;
    case 'card_passed':
      return `${does(view, event.player, 'hand')} ${card} to ${event.to ? whom(view, event.to) : 'the trash'}`;
    case 'stock_recycled':
      return 'The trash is shuffled, and is the stock';
    case 'spoon_taken':
      return `${does(view, event.player, 'take')} a spoon`;
    case 'grab_queued':
      return `${does(view, event.player, 'grab')} for a spoon`;
    case 'peek_started':
      return does(view, event.player, 'peek');
  }
}

/**
 * @param {SpoonsView} view
 * @param {Step} step
 */
export function draw({ players, options }, { event, cards, ...step }) {
  const round = /** @type {SpoonsRound} */ (step.round);
  const rows = Object.entries(round.seats).map(([id, { waiting }]) =>
    h(
      'li',
      { key: id, class: { acting: 'player' in event && event.player === id } },
      h(
        'div',
        wholeName(players.find((player) => player.id === id) ?? { name: 'Someone' }),
        speltLabel(players.find((player) => player.id === id)?.letters ?? '', options.word),
        note(round.dealer === id && 'dealer'),
        note(waiting > 0 && `${waiting} waiting`),
      ),
      round.spoons?.holders.includes(id) && h('span', { role: 'img', 'aria-label': 'Has a spoon' }, spoon()),
      h('span.laid-out', { role: 'img', 'aria-label': cards[id].map(cardName).join(', ') }, cards[id].map(cardFace)),
    ),
  );
  return h('ol.replay', rows);
}
