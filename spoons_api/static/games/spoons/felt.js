// The Spoons board: the felt (the tabletop with seats and spoons), and under it a player's own hand.

import { interlude, playAgain } from '../../table/interlude.js';
import { cardBack, cardGap, spoon } from '../../ui/cards.js';
import { h } from '../../ui/dom.js';
import { button } from '../../ui/widgets.js';
import { count, sidelineText } from '../../ui/words.js';
import { onGrab } from './grabbing.js';
import { HAND_SIZE, keys, ownSide } from './hand.js';
import { seatsAround } from './seats.js';

/** @import { Board } from '../../types.js' */
/** @import { Dealt, SpoonsTable } from './types.js' */

const CROWD = 8;

export const dealtView = (/** @type {SpoonsTable} */ table) => /** @type {Dealt} */ (table.view);

/** @param {SpoonsTable} table */
export function hasHand(table) {
  const { options, round, you } = dealtView(table);
  return options.cards === 'screen' && Boolean(you?.player && you.player in round.seats);
}

/** @param {SpoonsTable} table */
function spoons(table) {
  const { round, options } = dealtView(table);
  if (!round.spoons) return h('div.spoons.covered', { 'data-anchor': 'spoons' }, h('span', 'The spoons are covered'));
  const { total, left } = round.spoons;
  if (options.spoons === 'table') {
    return h('div.real-spoons', spoon(), h('p', h('b', count(total, 'spoon')), ' on the real table'));
  }
  const props = {
    key: round.number,
    role: 'img',
    'aria-label': `${left} of ${count(total, 'spoon')} left`,
    'data-anchor': 'spoons',
    class: { many: total > 6, reachable: table.inPlay, settling: !options.peek },
    ...(table.inPlay && onGrab(table)),
  };
  return h(
    'div.spoons',
    props,
    Array.from({ length: total }, (_, place) => spoon({ class: { gone: place >= left } })),
  );
}

/** @type {(anchor: string, label: string, cards: number) => import('../../types.js').Child} */
const pile = (anchor, label, cards) =>
  h('div.pile', { 'data-anchor': anchor }, cards ? cardBack() : cardGap(), h('span', label, h('b', cards)));

/** @param {SpoonsTable} table */
function middle(table) {
  const { stock, trash, seats } = dealtView(table).round;
  if (!table.view.options.stock) {
    const all = Object.values(seats);
    const passed = all.filter(({ cards }) => cards < HAND_SIZE).length;
    return [spoons(table), h('div.piles', { 'data-anchor': 'stock' }, `Passed: ${passed} of ${all.length}`)];
  }
  return [spoons(table), h('div.piles', pile('stock', 'Stock ', stock), pile('trash', 'Trash ', trash))];
}

/** @param {SpoonsTable} table */
export function sideline(table) {
  const { me } = table;
  const { round, status } = dealtView(table);
  if (!me || me.id in round.seats || status === 'finished') return null;
  return h(
    'p.sideline',
    sidelineText(me),
    table.seat.practice && button('New game', () => playAgain(table), { kind: 'primary' }),
  );
}

/** @param {SpoonsTable} table */
function draw(table) {
  const { length } = table.view.players.filter(({ benched }) => !benched);
  const below = hasHand(table) ? table.me : undefined;
  const { seats, flanked } = seatsAround(table, below);
  return h(
    'div.board.settling',
    { class: { seated: below, crowded: length >= CROWD, cosy: length < 5 } },
    h(
      'section.felt.ring',
      { 'aria-label': 'The table', class: { flanked, stopped: table.view.status !== 'playing' } },
      seats,
      h('div.middle', interlude(table) ?? middle(table)),
    ),
    below ? ownSide(table, below) : sideline(table),
  );
}

/** @type {(table: SpoonsTable) => Board} */
export const screenBoard = (table) => ({ draw: () => draw(table), keys: () => keys(table) });
