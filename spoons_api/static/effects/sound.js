// Sounds, made on the spot. Four of a kind has none: the players next to you would hear it.

import { savedOptions } from '../storage.js';

// Each is a wave, a volume, the seconds a note, and the notes in hertz.
const TUNES = {
  card: ['triangle', 0.05, 0.04, [330]],
  deal: ['triangle', 0.08, 0.06, [392, 440, 494, 587]],
  alarm: ['square', 0.12, 0.09, [1319, 1760, 1319, 1760]],
  clink: ['sine', 0.12, 0.12, [2093]],
  loss: ['sawtooth', 0.06, 0.2, [233, 175]],
  fanfare: ['triangle', 0.15, 0.15, [523, 659, 784, 1047]],
};

let audio = null;

// Browsers let audio start only from a gesture.
for (const gesture of ['pointerup', 'keydown']) {
  addEventListener(gesture, () => {
    if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
    audio ??= new AudioContext();
    if (audio.state !== 'running') audio.resume();
  });
}

function play([wave, volume, seconds, notes]) {
  notes.forEach((frequency, place) => {
    const start = audio.currentTime + place * seconds;
    const oscillator = new OscillatorNode(audio, { type: wave, frequency });
    const fade = new GainNode(audio, { gain: volume });
    fade.gain.setValueAtTime(volume, start);
    fade.gain.exponentialRampToValueAtTime(0.001, start + seconds * 1.8);
    oscillator.connect(fade).connect(audio.destination);
    oscillator.start(start);
    oscillator.stop(start + seconds * 1.8);
  });
}

function tuneFor(event, { you, options }) {
  switch (event.type) {
    case 'card_passed':
    case 'card_played':
      return event.player === you?.player && TUNES.card;
    case 'round_dealt':
    case 'cards_spat':
      return TUNES.deal;
    case 'spoon_taken':
      // Under Peek a sound from one phone would tell the whole room.
      return !options.peek && (event.alert ? TUNES.alarm : options.alert === 'loud' && TUNES.clink);
    case 'slap_opened':
      return TUNES.alarm;
    case 'fumbled':
      return TUNES.loss;
    case 'round_ended':
      return you?.player && event.result.loser === you.player && TUNES.loss;
    case 'game_over':
      return TUNES.fanfare;
  }
}

export function sound(event, view) {
  const tune = tuneFor(event, view);
  if (tune && audio && savedOptions().sound) play(tune);
}
