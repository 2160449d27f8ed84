// Steps through a finished round, from a table or from a saved game. Each step has its state, so this needs no rules.

import { gameNamed } from '../catalog.js';
import { onPress } from '../table/input.js';
import { h } from '../ui/dom.js';
import { notify, openSheet, redraw } from '../ui/shell.js';
import { button } from '../ui/widgets.js';

/** @import { Step, StepPage, View } from 'spoons-api-client' */
/** @import { Table } from '../table/table.js' */

const PLAYING_STEP_MS = 500;

/**
 * @param {string} title
 * @param {View} view For its game, its options and its players.
 * @param {Step[]} steps May still be growing.
 * @param {() => void} [closed]
 */
function openSteps(title, view, steps, closed) {
  const game = gameNamed(view.game);
  let place = 0;
  let playing = 0;

  function stop() {
    clearInterval(playing);
    playing = 0;
  }

  function goTo(/** @type {number} */ wanted) {
    place = Math.max(Math.min(wanted, steps.length - 1), 0);
    if (place === steps.length - 1) stop();
    redraw();
  }

  function togglePlaying() {
    if (playing) stop();
    else playing = window.setInterval(() => goTo(place + 1), PLAYING_STEP_MS);
    goTo(playing && place === steps.length - 1 ? 0 : place);
  }

  /** Like a card, it is meant to be tapped again and again. */
  const stepButton = (/** @type {string} */ label, /** @type {number} */ by) =>
    h('button.plain', { type: 'button', ...onPress(() => goTo(place + by)) }, label);

  function draw() {
    if (steps.length === 0) return h('p', 'Loading…');
    const { event } = steps[place];
    const ending = event.type === 'round_ended' && game.resultText(view, event.result).join('. ');
    const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => goTo(target.valueAsNumber);
    return [
      h(
        'div.replay-controls',
        h('input', { type: 'range', 'aria-label': 'Step', min: 0, max: steps.length - 1, value: place, oninput }),
        h(
          'div.steps',
          stepButton('Previous', -1),
          button(playing ? 'Stop' : 'Play', togglePlaying, { key: 'play' }),
          stepButton('Next', 1),
        ),
        h(
          'p.caption',
          { role: 'status' },
          h('small.hint', `${place + 1} of ${steps.length}`),
          ending || (event.type === 'round_dealt' ? 'The deal' : game.replay.caption(view, event)),
        ),
      ),
      game.replay.draw(view, steps[place]),
    ];
  }

  openSheet({
    title,
    draw,
    closed() {
      stop();
      closed?.();
    },
  });
}

/**
 * @param {Table} table
 * @param {View} view As it was in that round's game.
 * @param {{ number: number, in_game: number }} round
 */
export function openReplay(table, view, round) {
  /** @type {Step[]} */
  const steps = [];
  /** @type {number | null} */
  let from = 0;
  let isOpen = true;
  openSteps(`Round ${round.in_game}, step by step`, view, steps, () => (isOpen = false));
  table.attempt(['steps', round.number], async () => {
    while (isOpen && from !== null) {
      /** @type {StepPage} */
      const page = await table.request('GET', `/rounds/${round.number}/steps?from=${from}`);
      steps.push(...page.steps);
      from = page.next;
      redraw();
    }
  });
}

/** @typedef {{ table: View, rounds: { number: number, steps: Step[] }[] }} SavedGame As `spoons arena --save` writes it. */

/** @param {File} file */
export async function openSavedGame(file) {
  try {
    /** @type {SavedGame} */
    const { table: view, rounds } = JSON.parse(await file.text());
    const game = gameNamed(view.game);
    // Drawing each round's last step finds a file of the wrong shape now, and not halfway through.
    const choices = rounds.map(({ number, steps }) => {
      game.replay.draw(view, steps[steps.length - 1]);
      return button(`Round ${number}`, () => openSteps(`Round ${number}, step by step`, view, steps));
    });
    openSheet({ title: `A saved game of ${game.title}`, draw: () => h('div.fields', choices) });
  } catch {
    notify('That file is not a saved game. The arena makes one with --save.');
  }
}
