// Draws a player's hand and buttons, and binds their keys. A move is shown as made before the server has answered.

import { fly } from '../../effects/motion.js';
import { onHold, onPress } from '../../table/input.js';
import { prompt } from '../../table/interlude.js';
import { cardBack, cardFace, cardGap, cardName, rankOf } from '../../ui/cards.js';
import { h } from '../../ui/dom.js';
import { nameLabel, nameOf } from '../../ui/names.js';
import { countdown, keyCap, note, spoken } from '../../ui/widgets.js';
import { grab, onGrab } from './grabbing.js';
import { badges } from './seats.js';
import { fourOf, letters } from './words.js';

/** @import { Player } from 'spoons-api-client' */
/** @import { KeyBindings } from '../../types.js' */
/** @import { Holding, SpoonsTable } from './types.js' */

export const HAND_SIZE = 4;
const PLACES = [0, 1, 2, 3, 4];

const placesOf = (/** @type {SpoonsTable} */ { view }) => (view.options.stock ? PLACES : PLACES.slice(0, -1));

const viewOf = (/** @type {SpoonsTable} */ table) => /** @type {Holding} */ (table.view);

/** @type {(table: SpoonsTable, type: string) => boolean} */
const awaits = (table, type) => table.unanswered.some((move) => move.type === type);

/** @type {(table: SpoonsTable, type: 'draw' | 'pass') => boolean} */
const canMoveCard = (table, type) => table.can(type) && !awaits(table, type);

/**
 * Returns the hand without the card, if any, whose pass has no answer yet.
 * @param {SpoonsTable} table
 */
function shownHand(table) {
  const { hand } = viewOf(table).you;
  const passing = table.can('pass') && table.unanswered.find((move) => move.type === 'pass');
  const place = passing ? hand.indexOf(passing.card) : -1;
  return hand.filter((_, other) => other !== place);
}

/** Returns the player who gets this player's cards, or null for the trash. */
function neighbour(/** @type {Holding} */ { round, you, options }) {
  const order = Object.keys(round.seats);
  const next = order[(order.indexOf(you.player) + 1) % order.length];
  return options.stock && next === round.dealer ? null : next;
}

/** @param {SpoonsTable} table */
function draw(table) {
  if (canMoveCard(table, 'draw')) table.move({ type: 'draw' });
}

/**
 * @param {SpoonsTable} table
 * @param {number} place
 */
function pass(table, place) {
  const card = viewOf(table).you.hand[place];
  if (!card || table.offline || !canMoveCard(table, 'pass')) return;
  table.move({ type: 'pass', card });
  fly(cardFace(card), viewOf(table).you.player, neighbour(viewOf(table)) ?? 'trash');
}

const peek = (/** @type {SpoonsTable} */ table) => table.can('peek') && table.move({ type: 'peek' });
const unpeek = (/** @type {SpoonsTable} */ table) => table.inPlay && table.move({ type: 'unpeek' });

/**
 * @param {SpoonsTable} table
 * @returns {KeyBindings}
 */
export function keys(table) {
  const { options } = table.view;
  // Space is bound between rounds too, or a late grab would press whichever button has the focus.
  const space = table.me && options.spoons === 'screen' && { ' ': { down: () => grab(table) } };
  if (!table.inPlay) return { ...space };
  return {
    ...space,
    ...Object.fromEntries(PLACES.map((place) => [place + 1, { down: () => pass(table, place) }])),
    enter: { down: () => (table.can('draw') ? draw(table) : pass(table, viewOf(table).you.hand.length - 1)) },
    d: { down: () => draw(table) },
    ...(options.peek && { v: { down: () => peek(table), up: () => unpeek(table) } }),
  };
}

/**
 * Whether to highlight Grab. With silent spoons only the player's own four of a kind does, not another's grab.
 * @param {SpoonsTable} table
 */
function shouldGrab(table) {
  const { you, options } = viewOf(table);
  return table.can('grab') && (you.four_of_a_kind !== null || options.alert === 'loud');
}

/** Returns the prompt for a game without a stock, where the cards move only when everyone has passed. */
function waitingText(/** @type {Holding} */ view) {
  const { seats } = view.round;
  const slow = Object.keys(seats).filter((id) => id !== view.you.player && seats[id].cards === HAND_SIZE);
  return `Waiting for ${slow.length === 1 ? nameOf(view, slow[0]) : 'the others'} to pass`;
}

/** @param {SpoonsTable} table */
function promptText(table) {
  const view = viewOf(table);
  const { you } = view;
  if (you.grab) return you.grab === 'taken' ? 'You have a spoon' : 'Reaching for a spoon…';
  if (you.four_of_a_kind) return `You have ${fourOf(you.four_of_a_kind)}`;
  if (shouldGrab(table)) return 'A spoon has gone. Grab one!';
  if (table.can('draw')) return 'Draw a card';
  if (!canMoveCard(table, 'pass')) return view.options.stock ? 'Waiting for a card' : waitingText(view);
  return `← Pass a card to ${neighbour(view) ? nameOf(view, neighbour(view)) : 'the trash'}`;
}

/**
 * Draws one place in the hand. The button stays while its card changes, so the keyboard's focus is kept.
 * @param {SpoonsTable} table
 * @param {number} place
 * @param {string | undefined} card
 */
function handPlace(table, place, card) {
  if (table.view.you?.blind) return h('div.place', place < HAND_SIZE ? cardBack() : cardGap());
  if (!card && !table.view.options.stock) {
    const hasCome = viewOf(table).round.seats[viewOf(table).you.player].waiting > 0;
    const props = { type: 'button', 'aria-disabled': true };
    return h('button.place', props, hasCome ? cardBack() : cardGap(), spoken('Your next card'));
  }
  if (!card) {
    const offered = canMoveCard(table, 'draw');
    const face = offered ? h('span.draw-label', 'Draw') : spoken('Draw');
    const props = { type: 'button', 'aria-disabled': !offered, ...onPress(() => draw(table)) };
    return h('button.place', props, table.can('draw') ? cardBack() : cardGap(), face, keyCap('D'));
  }
  const props = {
    type: 'button',
    'aria-disabled': !canMoveCard(table, 'pass'),
    class: { matched: rankOf(card) === viewOf(table).you.four_of_a_kind },
    ...onPress(() => pass(table, place)),
  };
  return h('button.place', props, cardFace(card), spoken(`Pass ${cardName(card)}`), keyCap(place + 1));
}

/** @param {SpoonsTable} table */
function peekButton(table) {
  const view = viewOf(table);
  const moment = table.inPlay && view.status === 'playing' && (view.you.peek?.until ?? view.you.peek?.ready_at);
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

/** @param {SpoonsTable} table */
function actions(table) {
  const { options } = table.view;
  if (options.spoons === 'table') return h('p.hint', 'Four of a kind, or a spoon gone? Grab a real one.');
  const props = { type: 'button', 'aria-disabled': !table.inPlay, class: { lit: shouldGrab(table) }, ...onGrab(table) };
  const label = options.grab_gesture === 'drag' ? 'Drag to grab' : 'Grab';
  return [options.peek && peekButton(table), h('button.action', props, label, keyCap('Space'))];
}

/**
 * @param {SpoonsTable} table
 * @param {Player} me
 */
export function ownSide(table, me) {
  const { round, you, options, players } = viewOf(table);
  const waiting = round.result ? 0 : round.seats[me.id].waiting;
  const urgent = table.inPlay && !you.grab && (shouldGrab(table) || you.four_of_a_kind);
  const hand = shownHand(table);
  return h(
    'section.own',
    { 'aria-label': 'Your seat' },
    h(
      'div.own-seat',
      { class: { out: me.out } },
      nameLabel(me, players),
      letters(me.letters, options.word),
      badges(table, me),
      waiting > 0 && note(`${waiting} waiting`),
    ),
    prompt(table, () => promptText(table), urgent),
    h(
      'div.hand',
      { role: 'group', 'aria-label': 'Your hand', 'data-anchor': me.id },
      placesOf(table).map((place) => handPlace(table, place, hand[place])),
    ),
    h('div.actions', actions(table)),
  );
}
