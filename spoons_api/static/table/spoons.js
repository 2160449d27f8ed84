// The Spoons board: the felt for everyone, and a hand under it for a player.

import { h } from '../ui/dom.js';
import { button, cardBack, cardFace, cardGap, countdown, keyCap, letters, spoken, spoon } from '../ui/widgets.js';
import { cardName, count, fourOf, nameOf, rankOf } from '../ui/words.js';
import { onDrag, onHold, onPress } from './input.js';
import { awaySign, interlude, playAgain } from './interlude.js';
import { badges, seatsAround } from './seats.js';

const PLACES = [0, 1, 2, 3, 4];
const CROWD = 8;

const hasHand = ({ view, me }) => view.options.cards === 'screen' && Boolean(view.round.seats[me?.id]);
const grabsOnScreen = (table) => table.view.options.spoons === 'screen';
const draw = (table) => table.can('draw') && table.move('draw');
const peek = (table) => table.can('peek') && table.move('peek');
const unpeek = (table) => table.inPlay && table.move('unpeek');
// Not limited to `can`: a false grab is part of the game, and the server judges it.
const grab = (table) => table.inPlay && grabsOnScreen(table) && table.move('grab');

function pass(table, place) {
  const card = table.view.you.hand.at(place);
  if (card && table.can('pass')) table.move('pass', { card });
}

function keys(table) {
  // Bound between rounds too, or a late grab would press whichever button has the focus.
  const space = table.me && grabsOnScreen(table) ? { ' ': { down: () => grab(table) } } : {};
  if (!table.inPlay) return space;
  return {
    ...space,
    ...Object.fromEntries(PLACES.map((place) => [place + 1, { down: () => pass(table, place) }])),
    enter: { down: () => draw(table) || pass(table, -1) },
    d: { down: () => draw(table) },
    ...(table.view.options.peek && { v: { down: () => peek(table), up: () => unpeek(table) } }),
  };
}

function grabGesture(table) {
  return (table.view.options.grab_gesture === 'drag' ? onDrag : onPress)(() => grab(table));
}

function spoons(table) {
  const { round } = table.view;
  if (!round.spoons) return h('div.spoons.covered', { 'data-anchor': 'spoons' }, h('span', 'The spoons are covered'));
  const { total, left } = round.spoons;
  if (!grabsOnScreen(table)) {
    return h('div.real-spoons', spoon(), h('p', h('b', count(total, 'spoon')), ' on the real table'));
  }
  const props = {
    key: round.number,
    role: 'img',
    'aria-label': `${left} of ${count(total, 'spoon')} left`,
    'data-anchor': 'spoons',
    class: { many: total > 6, reachable: table.inPlay, settling: !table.view.options.peek },
    ...(table.inPlay && grabGesture(table)),
  };
  return h(
    'div.spoons',
    props,
    Array.from({ length: total }, (_, place) => spoon({ class: { gone: place >= left } })),
  );
}

function pile(anchor, label, cards) {
  return h('div.pile', { 'data-anchor': anchor }, cards ? cardBack() : cardGap(), h('span', label, h('b', cards)));
}

function middle(table) {
  const { round, options } = table.view;
  const piles = [pile('stock', 'Stock ', round.stock), pile('trash', 'Trash ', round.trash)];
  return [spoons(table), options.cards === 'screen' && h('div.piles', piles)];
}

// On a silent table only your own cards may draw your eye to Grab.
function shouldGrab(table) {
  const { you, options } = table.view;
  return table.can('grab') && (you.four_of_a_kind !== null || options.alert === 'loud');
}

function promptText(table) {
  const { view, me } = table;
  const { you, round } = view;
  if (view.status === 'finished') return 'The game is over';
  if (you.grab === 'taken') return 'You have a spoon';
  if (round.result) return 'The round is over';
  if (view.paused_by === 'host') return 'The game is paused';
  if (you.grab === 'queued') return 'Reaching for a spoon…';
  if (you.four_of_a_kind) return fourOf(you.four_of_a_kind);
  if (shouldGrab(table)) return 'A spoon has gone. Grab one!';
  if (table.can('draw')) return 'Draw a card';
  if (!table.can('pass')) return 'Waiting for a card';
  const order = Object.keys(round.seats);
  const next = order[(order.indexOf(me.id) + 1) % order.length];
  return next === round.dealer ? '← Pass a card to the trash' : `← Pass a card to ${nameOf(view, next)}`;
}

// Five buttons that stay put while the cards in them change, so that the keyboard's focus does too.
function handPlace(table, place) {
  const { hand, four_of_a_kind: rank } = table.view.you;
  const card = hand[place];
  const props = { type: 'button', 'data-anchor': `hand ${place}` };
  if (!card) {
    const offered = table.can('draw');
    const drawProps = { 'aria-disabled': !offered, ...onPress(() => draw(table)) };
    const face = offered ? [cardBack(), h('span.draw-label', 'Draw')] : [cardGap(), spoken('Draw')];
    return h('button.place', { ...props, ...drawProps }, face, keyCap('D'));
  }
  const passProps = {
    'aria-disabled': !table.can('pass'),
    class: { matched: rankOf(card) === rank },
    ...onPress(() => pass(table, place)),
  };
  return h(
    'button.place',
    { ...props, ...passProps },
    cardFace(card),
    spoken(`Pass ${cardName(card)}`),
    keyCap(place + 1),
  );
}

function peekButton(table) {
  const { view } = table;
  const moment = table.inPlay && view.status === 'playing' && (view.you.peek.until ?? view.you.peek.ready_at);
  const props = {
    type: 'button',
    'aria-disabled': !table.can('peek') && !table.can('unpeek'),
    ...onHold(
      () => peek(table),
      () => unpeek(table),
    ),
  };
  return h('button.action.peek', props, 'Peek', keyCap('hold V'), moment ? countdown(view, moment) : null);
}

function actions(table) {
  const { options } = table.view;
  if (!grabsOnScreen(table)) return h('p.hint', 'Four of a kind, or a spoon gone? Grab a real one.');
  const props = { type: 'button', 'aria-disabled': !table.inPlay, class: { lit: shouldGrab(table) } };
  const label = options.grab_gesture === 'drag' ? 'Drag to grab' : 'Grab';
  return [
    options.peek && peekButton(table),
    h('button.action.grab', { ...props, ...grabGesture(table) }, label, keyCap('Space')),
  ];
}

function ownSide(table) {
  const { view, me } = table;
  const waiting = view.round.result ? 0 : view.round.seats[me.id].waiting;
  const urgent = table.inPlay && !view.you.grab && (shouldGrab(table) || view.you.four_of_a_kind);
  const hand = PLACES.map((place) => handPlace(table, place));
  return h(
    'section.own',
    { 'aria-label': 'Your seat' },
    h(
      'div.own-seat',
      { class: { out: me.out, loser: view.round.result?.loser === me.id } },
      h('bdi.name', me.name),
      letters(me.letters, view.options.word),
      badges(view, me),
      waiting > 0 && h('span.note', `${waiting} waiting`),
    ),
    awaySign(table) ?? h('p.prompt', { class: { urgent } }, h('span', promptText(table))),
    h('div.hand', { role: 'group', 'aria-label': 'Your hand', 'data-anchor': me.id }, hand),
    h('div.actions', actions(table)),
  );
}

function sideline(table) {
  const { view, me } = table;
  if (!me || me.id in view.round.seats || view.status === 'finished') return null;
  return h(
    'p.sideline',
    me.out ? 'You are out. Stay and watch!' : 'You are in from the next round',
    table.seat.practice && button('New game', () => playAgain(table), { kind: 'primary.settling' }),
  );
}

function board(table) {
  const { view } = table;
  const below = hasHand(table) ? table.me : null;
  return h(
    'div.board.settling',
    { class: { seated: below, crowded: view.players.length >= CROWD, cosy: view.players.length < 5 } },
    h(
      'section.felt.ring',
      { 'aria-label': 'The table' },
      seatsAround(view, below),
      h('div.middle', interlude(table) ?? middle(table)),
    ),
    below ? ownSide(table) : sideline(table),
  );
}

export const spoonsBoard = (table) => ({ draw: () => board(table), keys: () => keys(table) });
