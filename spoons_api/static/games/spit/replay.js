// Draws one step in the replay of a round of Spit.

import { cardName } from '../../ui/cards.js';
import { h } from '../../ui/dom.js';
import { does, wholeName } from '../../ui/names.js';
import { note } from '../../ui/widgets.js';
import { stack } from './piles.js';

/** @import { Pile, SpitRound, SpitView, Step, TableEvent } from 'spoons-api-client' */

export const has = () => true;

/**
 * @param {SpitView} view
 * @param {TableEvent} event
 */
export function caption(view, event) {
  switch (event.type) {
    case 'card_played':
      return `${does(view, event.player, 'play')} the ${cardName(event.card)}`;
    case 'card_slid':
      return `${does(view, event.player, 'slide')} the ${cardName(event.card)} to slot ${event.to}`;
    case 'spit_called':
      return 'Nobody can play';
    case 'spit_called_off':
      return 'There is a play after all';
    case 'cards_spat':
      return `Spit: ${Object.values(event.cards).map(cardName).join(' and ')}`;
    case 'slap_opened':
      return 'Time to slap';
    case 'slap_queued':
      return does(view, event.player, 'slap');
  }
}

/** @type {(piles: Pile[], name: string) => import('../../types.js').Child} */
const laidOut = (piles, name) =>
  h(
    'span.laid-out',
    piles.map((pile, place) => h('span.place', stack(pile, `${name} ${place + 1}`))),
  );

/**
 * @param {SpitView} view
 * @param {Step} step
 */
export function draw({ players }, { event, round }) {
  const { seats, centre } = /** @type {SpitRound} */ (round);
  const [first, second] = players
    .filter(({ id }) => id in seats)
    .map((player) =>
      h(
        'li',
        { class: { acting: 'player' in event && event.player === player.id } },
        h('div', wholeName(player), note(`${seats[player.id].spit} to spit`)),
        laidOut(seats[player.id].slots, 'Slot'),
      ),
    );
  return h('ol.replay', first, h('li', h('div', 'The centre'), laidOut(Object.values(centre), 'Centre pile')), second);
}
