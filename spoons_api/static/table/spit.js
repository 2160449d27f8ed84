// The Spit board. A tap sends a card wherever it may go; tapping a pile or an empty slot first aims it there.

import { nudge } from '../effects/motion.js';
import { h } from '../ui/dom.js';
import { redraw } from '../ui/shell.js';
import { cardBack, cardFace, cardGap, countdown, keyCap, spoken } from '../ui/widgets.js';
import { cardName, count } from '../ui/words.js';
import { onPress } from './input.js';
import { awaySign, interlude } from './interlude.js';
import { standing } from './seats.js';

const SLOTS = [1, 2, 3, 4, 5];

const pileName = ({ top, count: cards }) => (top ? `${cardName(top)}, ${count(cards, 'card')}` : 'empty');

function stack(pile, place) {
  const depth = pile.count > 1 && h('span.depth', { 'aria-hidden': true }, pile.count);
  return [pile.top ? cardFace(pile.top) : cardGap(), depth, spoken(`${place}: ${pileName(pile)}`)];
}

function promptText(table) {
  const { round, you, status, paused_by: pausedBy } = table.view;
  if (status === 'finished') return 'The game is over';
  if (round.result) return 'The round is over';
  if (pausedBy === 'host') return 'The game is paused';
  if (round.phase === 'slap') return you?.grab ? 'Slapped!' : 'Slap!';
  if (round.spit_at) return 'Nobody can play. Ready to spit…';
  if (table.can('play')) return 'Play one higher or one lower';
  return table.can('slide') ? 'No play. You may slide into a gap' : 'No play for now';
}

export function spitBoard(table) {
  let aim = null; // A centre pile's owner, or an empty slot's number.

  const slap = () => table.inPlay && table.move('slap');
  const ownSlot = (slot) => table.view.round.seats[table.me.id].slots[slot - 1];

  function sides() {
    const near = table.me ?? table.view.players[0];
    return [table.view.players.find((player) => player !== near), near];
  }

  function aimAt(target) {
    aim = aim === target ? null : target;
    redraw();
  }

  function pressSlot(slot) {
    const { top, count: cards } = ownSlot(slot);
    if (!top) return aimAt(slot);
    const plays = table.view.you.plays.filter((play) => play.slot === slot);
    // Sliding a lone card uncovers nothing, so it is never what a finger meant.
    const slides = table.view.you.slides.filter((slide) => slide.from === slot && cards > 1);
    const aimedSlide = slides.find((slide) => slide.to === aim);
    const play = plays.find(({ centre }) => centre === aim) ?? plays[0];
    aimAt(null);
    if (play && !aimedSlide) table.move('play', { ...play, card: top });
    else if (slides.length) table.move('slide', aimedSlide ?? slides[0]);
    else nudge(`${table.me.id} ${slot}`);
  }

  function keys() {
    const space = table.me ? { ' ': { down: slap } } : {};
    if (!table.inPlay) return space;
    const [far, near] = sides();
    return {
      ...Object.fromEntries(SLOTS.map((slot) => [slot, { down: () => pressSlot(slot) }])),
      arrowleft: { down: () => aimAt(far.id) },
      arrowright: { down: () => aimAt(near.id) },
      ...space,
    };
  }

  function slotOf(player, pile, slot) {
    const props = { 'data-anchor': `${player.id} ${slot}` };
    if (player !== table.me) return h('div.place', props, stack(pile, `Slot ${slot}`));
    const matched = table.view.you.plays.some((play) => play.slot === slot);
    const pressable = { type: 'button', class: { matched, aimed: aim === slot }, ...onPress(() => pressSlot(slot)) };
    return h(
      'button.place',
      { ...props, ...pressable },
      stack(pile, `Slot ${slot}`),
      matched && spoken('playable'),
      keyCap(slot),
    );
  }

  function side(player) {
    const { seats, result } = table.view.round;
    const { slots, spit } = seats[player.id];
    const slapped = result?.slaps.find((press) => press.player === player.id);
    return h(
      'div.spit-side',
      { key: player.id, role: 'group', 'aria-label': player.name },
      h(
        'div.spit-player',
        h('bdi.name', player.name),
        standing(player) && h('span.note', standing(player)),
        slapped && h('span.note', `${slapped.ms} ms`),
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

  function centrePile(player, place) {
    const { centre, phase } = table.view.round;
    const cards = stack(centre[player.id], `${place ? 'Right' : 'Left'} centre pile`);
    const props = { 'data-anchor': `${player.id} centre` };
    if (!table.me) return h('div.place', props, cards);
    const pressable = {
      type: 'button',
      'aria-pressed': aim === player.id,
      class: { aimed: aim === player.id, matched: phase === 'slap' },
      ...onPress(() => (phase === 'slap' ? slap() : aimAt(player.id))),
    };
    return h('button.place', { ...props, ...pressable }, cards);
  }

  function ownSide() {
    const lit = table.can('slap');
    const props = { type: 'button', 'aria-disabled': !table.inPlay, class: { lit }, ...onPress(slap) };
    return h(
      'section.own',
      { 'aria-label': 'Your seat' },
      awaySign(table) ?? h('p.prompt', { class: { urgent: lit } }, h('span', promptText(table))),
      h('div.actions', h('button.action.grab', props, 'Slap', keyCap('Space'))),
    );
  }

  function draw() {
    const { view } = table;
    if (!table.inPlay) aim = null;
    const [far, near] = sides();
    const spitAt = view.round.spit_at;
    const centre = h('div.centre', [far, near].map(centrePile), spitAt && countdown(view, spitAt));
    return h(
      'div.board.spit.settling',
      h(
        'section.felt',
        { 'aria-label': 'The table' },
        side(far),
        h('div.middle', interlude(table) ?? centre),
        side(near),
      ),
      table.me && ownSide(),
    );
  }

  return { draw, keys };
}
