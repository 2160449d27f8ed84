// Draws the seats round the table. Play runs clockwise, so the next player is on the viewer's left.

import { hostMark, onlineLight, seatNote } from '../../table/people.js';
import { cardBack, cardName, isRed, rankOf, spoon } from '../../ui/cards.js';
import { h } from '../../ui/dom.js';
import { nameLabel } from '../../ui/names.js';
import { note } from '../../ui/widgets.js';
import { count, standing } from '../../ui/words.js';
import { letters, stampText } from './words.js';

/** @import { Player } from 'spoons-api-client' */
/** @import { Dealt, SpoonsTable } from './types.js' */

/**
 * Returns the players in the order in which to draw them. Those in the round keep its order, even if the host has
 * reordered the seats since the deal.
 * @param {Dealt} view
 */
function seatingOrder({ players, round }) {
  const dealtIn = Object.keys(round.seats).flatMap((id) => players.filter((player) => player.id === id));
  const shown = players.filter((player) => player.id in round.seats || !(player.left || player.benched));
  return shown.map((player) => (player.id in round.seats && dealtIn.shift()) || player);
}

export const dealerBadge = () => h('span.dealer', { role: 'img', 'aria-label': 'Dealer' }, 'D');

/** @param {string[]} cards */
function openHand(cards) {
  const ranks = cards.map((card) =>
    h('span', { class: { red: isRed(card), ten: rankOf(card) === '10' } }, rankOf(card)),
  );
  return h('span.shown-hand', { role: 'img', 'aria-label': cards.map(cardName).join(', '), translate: 'no' }, ranks);
}

/**
 * @param {Dealt} view
 * @param {Player} player
 */
function holding({ round }, player) {
  const seat = round.seats[player.id];
  if (!seat) return h('span.absent', standing(player) ?? 'next round');
  if (round.result) return openHand(round.result.hands[player.id]);
  return h(
    'span.holding',
    { role: 'img', 'aria-label': `${count(seat.cards, 'card')}, ${seat.waiting} waiting` },
    h('span.fan', Array.from({ length: seat.cards }, cardBack)),
    seat.waiting > 0 && h('span.waiting', `+${seat.waiting}`),
  );
}

/**
 * @param {SpoonsTable} table
 * @param {Player} player
 */
export function badges(table, player) {
  const { round } = /** @type {Dealt} */ (table.view);
  const grab = round.result?.grabs.find((press) => press.player === player.id);
  return [
    hostMark(table, player),
    round.dealer === player.id && dealerBadge(),
    round.spoons?.holders.includes(player.id) && h('span.won', { role: 'img', 'aria-label': 'Has a spoon' }, spoon()),
    note(grab && !player.left ? stampText(grab) : player.id in round.seats && seatNote(table, player)),
  ];
}

/**
 * @param {SpoonsTable} table
 * @param {Player} player
 */
function seat(table, player) {
  const view = /** @type {Dealt} */ (table.view);
  const lettered = letters(player.letters, view.options.word);
  const flags = {
    lettered,
    out: player.out,
    loser: view.round.result?.loser === player.id,
    winner: view.winners.includes(player.id),
  };
  return h(
    'div.seat',
    { key: player.id, role: 'group', 'aria-label': player.name, 'data-anchor': player.id, class: flags },
    nameLabel(player, view.players),
    holding(view, player),
    lettered,
    onlineLight(table, player),
    badges(table, player),
  );
}

/**
 * Returns the seats along the table's four edges, and whether any are on the left and right.
 * @param {SpoonsTable} table
 * @param {Player} [below] The viewer, whose hand is drawn under the table. The near edge then has no seats.
 */
export function seatsAround(table, below) {
  const order = seatingOrder(/** @type {Dealt} */ (table.view));
  const place = order.findIndex((player) => player === below);
  const players = below ? [...order.slice(place + 1), ...order.slice(0, place)] : order;
  const perSide = Math.floor(players.length / (below ? 3 : 4));
  const across = players.length - 2 * perSide;
  const near = below ? 0 : Math.floor(across / 2);
  const take = (/** @type {number} */ number) => players.splice(0, number).map((player) => seat(table, player));
  const edges = { near, left: perSide, far: across - near, right: perSide };
  const seats = Object.entries(edges).map(([edge, number]) => number > 0 && h(`div.edge.${edge}`, take(number)));
  return { seats, flanked: perSide > 0 };
}
