// Sound effects, synthesised with the Web Audio API.

import { preferences } from '../storage.js';

/** @import { TableEvent } from 'spoons-api-client' */
/** @import { Table } from '../table/table.js' */
/** @import { Tune } from '../types.js' */

/** @satisfies {Record<string, Tune>} */
export const TUNES = {
  card: ['triangle', 0.05, 0.04, [330]],
  deal: ['triangle', 0.08, 0.06, [392, 440, 494, 587]],
  alarm: ['square', 0.12, 0.09, [1319, 1760, 1319, 1760]],
  clink: ['sine', 0.12, 0.12, [2093]],
  loss: ['sawtooth', 0.06, 0.2, [233, 175]],
  fanfare: ['triangle', 0.15, 0.15, [523, 659, 784, 1047]],
};
/** @type {Partial<Record<TableEvent['type'], Tune>>} */
const IN_EVERY_GAME = { round_dealt: TUNES.deal, fumbled: TUNES.loss, game_over: TUNES.fanfare };

/** @type {AudioContext | null} */
let audio = null;

// Browsers let audio start only from a gesture.
for (const gesture of ['pointerup', 'keydown']) {
  addEventListener(gesture, () => {
    if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
    audio ??= new AudioContext();
    if (audio.state !== 'running') audio.resume();
  });
}

/**
 * @param {AudioContext} context
 * @param {Tune} tune
 */
function play(context, [wave, volume, seconds, notes]) {
  notes.forEach((frequency, place) => {
    const start = context.currentTime + place * seconds;
    const oscillator = new OscillatorNode(context, { type: wave, frequency });
    const fade = new GainNode(context, { gain: volume });
    fade.gain.setValueAtTime(volume, start);
    fade.gain.exponentialRampToValueAtTime(0.001, start + seconds * 1.8);
    oscillator.connect(fade).connect(context.destination);
    oscillator.start(start);
    oscillator.stop(start + seconds * 1.8);
  });
}

/**
 * @param {TableEvent} event
 * @param {Table} table
 */
export function sound(event, { game, view }) {
  const tune = IN_EVERY_GAME[event.type] ?? game.tune(event, view);
  if (tune && audio && preferences().sound) play(audio, tune);
}
