// Steps through a finished round, from a table or a saved game. Each step comes with its state, so no rules are needed.

import { gameNamed } from '../catalog.js';
import { onPress } from '../table/input.js';
import { h } from '../ui/dom.js';
import { notify, openSheet, redraw } from '../ui/shell.js';
import { button } from '../ui/widgets.js';
import { sentences, winnerText } from '../ui/words.js';

/** @import { Step, StepPage, View } from 'spoons-api-client' */
/** @import { Table } from '../table/table.js' */
/** @import { Result, ScorecardRound } from '../types.js' */

const PLAYING_STEP_MS = 500;

/** @typedef {{ before: View, after: View }} Scene The view during one round of a game, and after its result. */

/**
 * @param {View} final The table at the end of the game, or as far as the game has got.
 * @param {Result[]} results The results of all the game's rounds.
 * @param {number} place The round's index in `results`.
 * @returns {Scene}
 */
function sceneOf(final, results, place) {
  // Clear `left` and `forfeit`, since someone who left later still played this round.
  const players = final.players.map((player) => ({ ...player, left: false, forfeit: false }));
  const view = /** @type {View} */ ({ ...final, players, winner: null, winners: [] });
  const scores = gameNamed(view.game).replay.scores?.(view, results.slice(0, place + 1));
  const { winner, winners } = place === results.length - 1 ? final : view;
  return {
    before: /** @type {View} */ ({ ...view, players: scores?.before ?? players }),
    after: /** @type {View} */ ({ ...view, players: scores?.after ?? players, winner, winners }),
  };
}

/**
 * Returns a round's result as a headline and a reason.
 * @param {Scene} scene
 * @param {Step} step The round's last step.
 */
function ending({ after }, { round }) {
  const view = /** @type {View} */ ({ ...after, round });
  return gameNamed(view.game).resultText(view, /** @type {Result} */ (round.result));
}

/**
 * @param {string} title
 * @param {Scene} scene
 * @param {Step[]} steps The round's steps. More may be appended while the sheet is open.
 * @param {() => void} [closed]
 */
function openSteps(title, scene, steps, closed) {
  const game = gameNamed(scene.before.game);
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

  /** Draws Previous or Next. It uses `onPress`, so that the guard against double taps does not block quick stepping. */
  const stepButton = (/** @type {string} */ label, /** @type {number} */ by) =>
    h('button.plain', { type: 'button', ...onPress(() => goTo(place + by)) }, label);

  function draw() {
    if (steps.length === 0) return h('p', 'Loading…');
    const { event } = steps[place];
    const isOver = event.type === 'round_ended';
    const view = isOver ? scene.after : scene.before;
    const result = isOver && sentences(...ending(scene, steps[place]), view.winners.length > 0 && winnerText(view));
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
          result || (event.type === 'round_dealt' ? 'The deal' : game.replay.caption(view, event)),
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
 * @param {View} view The view as it was in that round's game.
 * @param {ScorecardRound[]} rounds All the rounds of that game.
 * @param {ScorecardRound} round
 */
export function openReplay(table, view, rounds, round) {
  /** @type {Step[]} */
  const steps = [];
  /** @type {number | null} */
  let from = 0;
  let isOpen = true;
  openSteps(
    `Round ${round.in_game}, step by step`,
    sceneOf(view, rounds, rounds.indexOf(round)),
    steps,
    () => (isOpen = false),
  );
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

/**
 * @typedef {{ table: View, rounds: { number: number, steps: Step[] }[] }} SavedGame The file that `spoons arena --save`
 *   writes.
 */

/** @param {File} file */
export async function openSavedGame(file) {
  try {
    /** @type {SavedGame} */
    const { table, rounds } = JSON.parse(await file.text());
    // A file that an earlier release saved has only `winner`.
    const view = { ...table, you: null, winners: table.winner ? [table.winner] : (table.winners ?? []) };
    const game = gameNamed(view.game);
    const lastSteps = rounds.map(({ steps }) => steps[steps.length - 1]);
    const results = lastSteps.map(({ round }) => /** @type {Result} */ (round.result));
    const choices = rounds.map(({ number, steps }, place) => {
      const scene = sceneOf(view, results, place);
      // Draw each round's last step now, so that a malformed file fails here and not during the replay.
      game.replay.draw(scene.after, lastSteps[place]);
      const open = () => openSteps(`Round ${number}, step by step`, scene, steps);
      return h('li', button(`Round ${number}`, open), h('span', ending(scene, lastSteps[place])[0]));
    });
    const outcome = view.winners.length ? winnerText(view) : 'The game has no winner.';
    openSheet({ title: `A saved game of ${game.title}`, draw: () => [h('h3', outcome), h('ol.rounds', choices)] });
  } catch {
    notify('That file is not a saved game. The arena makes one with --save.');
  }
}
