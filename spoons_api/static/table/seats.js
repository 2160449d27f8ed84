// The players round the felt. Play runs clockwise, so the next player is on the viewer's left.

import { h } from '../ui/dom.js';
import { cardBack, isRed, letters, spoon } from '../ui/widgets.js';
import { cardName, count, rankOf } from '../ui/words.js';

/** Those dealt in sit in the round's order, which a reordering does not change. The rest keep their places. */
function seatingOrder({ players, round }) {
  const dealtIn = Object.keys(round.seats).map((id) => players.find((player) => player.id === id));
  return players.map((player) => (player.id in round.seats ? dealtIn.shift() : player));
}

export function standing(player) {
  return player.left ? 'left' : player.out ? 'out' : player.away ? 'away' : null;
}

function shownHand(cards) {
  const ranks = cards.map((card) => h('span', { class: { red: isRed(card) } }, rankOf(card)));
  return h('span.shown-hand', { role: 'img', 'aria-label': cards.map(cardName).join(', ') }, ranks);
}

function holding({ round, options }, player) {
  const seat = round.seats[player.id];
  if (!seat) return h('span.absent', standing(player) ?? 'next round');
  if (options.cards === 'table') return null;
  if (round.result) return shownHand(round.result.hands[player.id]);
  const label = `${count(seat.cards, 'card')}, ${seat.waiting} waiting`;
  return h(
    'span.holding',
    { role: 'img', 'aria-label': label },
    h('span.fan', Array.from({ length: seat.cards }, cardBack)),
    seat.waiting > 0 && h('span.waiting', `+${seat.waiting}`),
  );
}

export function badges({ round }, player) {
  const grab = round.result?.grabs.find((press) => press.player === player.id);
  const note = grab ? (grab.ms ? `${grab.ms} ms` : 'first') : player.id in round.seats && standing(player);
  return [
    round.dealer === player.id && h('span.dealer', { role: 'img', 'aria-label': 'Dealer' }, 'D'),
    round.spoons?.holders.includes(player.id) && h('span.won', { role: 'img', 'aria-label': 'Has a spoon' }, spoon()),
    note && h('span.note', note),
  ];
}

function seat(view, player) {
  const flags = { out: player.out, loser: view.round.result?.loser === player.id, winner: view.winner === player.id };
  return h(
    'div.seat',
    { key: player.id, role: 'group', 'aria-label': player.name, 'data-anchor': player.id, class: flags },
    h('bdi.name', player.name),
    holding(view, player),
    letters(player.letters, view.options.word),
    badges(view, player),
  );
}

/** The four edges of the felt. With `below`, that player sits under it and the near edge is left for them. */
export function seatsAround(view, below) {
  const order = seatingOrder(view);
  const place = order.indexOf(below);
  const players = below ? [...order.slice(place + 1), ...order.slice(0, place)] : order;
  const perSide = Math.floor(players.length / (below ? 3 : 4));
  const across = players.length - 2 * perSide;
  const near = below ? 0 : Math.floor(across / 2);
  const take = (number) => players.splice(0, number).map((player) => seat(view, player));
  const edges = { near, left: perSide, far: across - near, right: perSide };
  return Object.entries(edges).map(([edge, number]) => number > 0 && h(`div.edge.${edge}`, take(number)));
}
