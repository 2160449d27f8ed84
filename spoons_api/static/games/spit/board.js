// The Spit board. Tapping a card plays or slides it. Tapping a centre pile or an empty slot first chooses where to.

import { nudge } from '../../effects/motion.js';
import { onPress } from '../../table/input.js';
import { interlude, prompt } from '../../table/interlude.js';
import { hostMark, onlineLight, seatNote } from '../../table/people.js';
import { cardBack, cardGap } from '../../ui/cards.js';
import { h } from '../../ui/dom.js';
import { nameLabel } from '../../ui/names.js';
import { redraw } from '../../ui/shell.js';
import { countdown, keyCap, note, spoken } from '../../ui/widgets.js';
import { count, sidelineText } from '../../ui/words.js';
import { flyCard } from './effects.js';
import { canSlide, faceDown, pilesAfter, stack } from './piles.js';

/** @import { Player, SpitRound, SpitView } from 'spoons-api-client' */
/** @import { Table } from '../../table/table.js' */
/** @import { Board, KeyBindings } from '../../types.js' */
/** @import { ShownPile } from './piles.js' */

const SLOTS = [1, 2, 3, 4, 5];

/**
 * @param {Table<SpitView>} table
 * @returns {Board}
 */
export function board(table) {
  /** @type {string | number | null} Where the next card is aimed: a centre pile's owner, or an empty slot's number. */
  let aim = null;

  const round = () => /** @type {SpitRound} */ (table.view.round);
  const slap = () => table.inPlay && table.move({ type: 'slap' });
  const pair = () => table.view.players.filter(({ id }) => id in round().seats);
  /** Returns the viewer, if they are one of the two players. */
  const me = () => pair().find((player) => player === table.me);
  const near = () => me() ?? pair()[0];
  const far = () => pair()[near() === pair()[0] ? 1 : 0];
  const piles = () => pilesAfter(round(), near().id, table.unanswered);

  /** @param {string | number | null} target */
  function aimAt(target) {
    aim = aim === target ? null : target;
    redraw();
  }

  /** Returns a slot's legal plays, less those that involve a pile which an unanswered move has changed. */
  function playsOf(/** @type {number} */ slot) {
    const { slots, centre } = piles();
    const plays = slots[slot - 1].unanswered ? [] : (table.view.you?.plays ?? []);
    return plays.filter((play) => play.slot === slot && !centre[play.centre].unanswered);
  }

  /**
   * Returns the slides worth offering, best first. A slide into a gap is left out if it turns up no card. Stacking on
   * an equal card comes before using a gap, and the stack with the fewest face-down cards comes first.
   */
  function usefulSlides() {
    const { slots } = piles();
    const cost = (/** @type {number} */ to) => (slots[to - 1].count ? faceDown(slots[to - 1]) : SLOTS.length);
    return (table.view.you?.slides ?? [])
      .filter(({ from, to }) => canSlide(slots[from - 1], slots[to - 1]))
      .filter(({ from, to }) => slots[to - 1].count || faceDown(slots[from - 1]))
      .sort((one, other) => cost(one.to) - cost(other.to));
  }

  /** @param {number} slot */
  function wayFrom(slot) {
    const { centre } = piles();
    const plays = playsOf(slot);
    const slides = usefulSlides().filter(({ from }) => from === slot);
    // The view has no legal plays for a pile whose top card is still unanswered, so try there and let the server judge.
    const running = Object.keys(centre).find((owner) => centre[owner].unanswered);
    const aimed = slides.find(({ to }) => to === aim) ?? plays.find((play) => play.centre === aim);
    return aimed ?? plays[0] ?? (running ? { slot, centre: running } : slides[0]);
  }

  /** @param {number} slot */
  function pressSlot(slot) {
    const { top: card, count: cards } = piles().slots[slot - 1];
    if (!cards) return aimAt(slot);
    const way = wayFrom(slot);
    aimAt(null);
    if (!card || !way || table.offline) return nudge(`${near().id} ${slot}`);
    table.move('slot' in way ? { type: 'play', ...way, card } : { type: 'slide', ...way });
    flyCard(near().id, card, way);
  }

  /** @returns {KeyBindings} */
  function keys() {
    const space = me() && { ' ': { down: slap } };
    if (!table.inPlay) return { ...space };
    return {
      ...Object.fromEntries(SLOTS.map((slot) => [slot, { down: () => pressSlot(slot) }])),
      arrowleft: { down: () => aimAt(far().id) },
      arrowright: { down: () => aimAt(near().id) },
      ...space,
    };
  }

  /**
   * @param {Player} player
   * @param {ShownPile} pile
   * @param {number} slot
   */
  function slotOf(player, pile, slot) {
    const props = { 'data-anchor': `${player.id} ${slot}` };
    const cards = stack(pile, `Slot ${slot}`);
    const deep = pile.count > 1;
    if (player !== table.me) return h('div.place', { ...props, class: { deep } }, cards);
    const matched = playsOf(slot).length > 0;
    const pressable = {
      type: 'button',
      class: { deep, matched, aimed: aim === slot },
      ...onPress(() => pressSlot(slot)),
    };
    return h('button.place', { ...props, ...pressable }, cards, matched && spoken('playable'), keyCap(slot));
  }

  /** @param {Player} player */
  function side(player) {
    const { seats, result } = round();
    const { spit } = seats[player.id];
    const { slots } = player === near() ? piles() : seats[player.id];
    const slapped = result?.slaps.find((press) => press.player === player.id);
    return h(
      'div.spit-side',
      { key: player.id, role: 'group', 'aria-label': player.name },
      h(
        'div.spit-player',
        { 'data-anchor': player.id },
        onlineLight(table, player),
        hostMark(table, player),
        nameLabel(player, table.view.players),
        note(slapped && !player.left ? `${slapped.ms} ms` : seatNote(table, player)),
        h(
          'span.spit-pile',
          { 'data-anchor': `${player.id} spit` },
          spit ? cardBack() : cardGap(),
          result ? count(result.cards[player.id], 'card') : `${spit} to spit`,
        ),
      ),
      h(
        'div.slots',
        slots.map((pile, place) => slotOf(player, pile, place + 1)),
      ),
    );
  }

  /**
   * @param {Player} player
   * @param {number} place
   */
  function centrePile({ id }, place) {
    const slapping = round().phase === 'slap';
    const cards = stack(piles().centre[id], `${place ? 'Right' : 'Left'} centre pile`);
    const props = { 'data-anchor': `${id} centre` };
    if (!me()) return h('div.place', props, cards);
    const pressable = {
      type: 'button',
      'aria-pressed': aim === id,
      class: { aimed: aim === id, matched: slapping },
      ...onPress(() => (slapping ? slap() : aimAt(id))),
    };
    return h('button.place', { ...props, ...pressable }, cards);
  }

  function promptText() {
    if (round().phase === 'slap') return table.view.you?.grab ? 'Slapped!' : 'Slap!';
    if (round().spit_at) return 'Nobody can play. Ready to spit…';
    if (table.can('play')) return 'Play one higher or one lower';
    const { slots } = piles();
    const [slide] = slots.some(faceDown) ? usefulSlides() : [];
    if (!slide) return 'No play for now';
    return slots[slide.to - 1].count
      ? 'No play. Tap a card to stack it on its equal'
      : 'No play. Tap a stack to slide its top card';
  }

  function ownSide() {
    const lit = table.can('slap');
    const props = { type: 'button', 'aria-disabled': !table.inPlay, class: { lit }, ...onPress(slap) };
    return h(
      'section.own',
      { 'aria-label': 'Your seat' },
      prompt(table, promptText, lit),
      h('div.actions', h('button.action', props, 'Slap', keyCap('Space'))),
    );
  }

  function draw() {
    if (!table.inPlay) aim = null;
    const spitAt = round().spit_at;
    const centre = h('div.centre', [far(), near()].map(centrePile), spitAt ? countdown(table.view, spitAt) : null);
    return h(
      'div.board.spit.settling',
      h(
        'section.felt',
        { 'aria-label': 'The table' },
        side(far()),
        h('div.middle', interlude(table) ?? centre),
        side(near()),
      ),
      me() ? ownSide() : table.me && h('p.sideline', sidelineText(table.me)),
    );
  }

  return { draw, keys };
}
