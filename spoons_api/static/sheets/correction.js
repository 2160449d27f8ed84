// Putting the host's latest report right.

import { h } from '../ui/dom.js';
import { closeSheet, openSheet, redraw } from '../ui/shell.js';
import { button } from '../ui/widgets.js';
import { resultText } from '../ui/words.js';

async function latestReport(table) {
  const scorecard = await table.call('GET', '/scorecard');
  return scorecard?.rounds.find(({ number }) => number === table.view.round?.correctable_round);
}

export async function openCorrection(table) {
  const round = await latestReport(table);
  if (!round) return;
  let falseGrab = round.reason === 'false_grab';

  async function correct(result) {
    if (await table.call('PUT', `/rounds/${round.number}/result`, { ...result, correct: true })) closeSheet();
  }

  function toggleFalseGrab() {
    falseGrab = !falseGrab;
    redraw();
  }

  function draw() {
    const played = table.view.players.filter(({ id, out }) => id in round.letters && (!out || id === round.loser));
    const choose = ({ id }) => correct({ loser: id, reason: falseGrab ? 'false_grab' : 'no_spoon' });
    return [
      h('p', `Reported: ${resultText(table.view, round)[0]}. Who should have the letter?`),
      h(
        'div.fields.settling',
        played.map((player) => button(h('bdi.name', player.name), () => choose(player), { key: player.id })),
      ),
      h(
        'div.pair.settling',
        button('It was a false grab', toggleFalseGrab, { kind: 'quiet', 'aria-pressed': falseGrab }),
        button('Nobody: void it', () => correct({ loser: null }), { kind: 'quiet' }),
      ),
    ];
  }

  openSheet({ title: `Correct round ${round.number}`, closeLabel: 'Cancel', draw });
}
