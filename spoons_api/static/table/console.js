// The host's console for real spoons: who missed out, and everything else that an evening needs.

import { openCorrection } from '../sheets/correction.js';
import { printLink } from '../sheets/scorecard.js';
import { openGuestForm, openSeating } from '../sheets/seating.js';
import { h } from '../ui/dom.js';
import { redraw } from '../ui/shell.js';
import { button, confirmFirst, letters } from '../ui/widgets.js';
import { count, nameOf, resultText, winnerText } from '../ui/words.js';
import { dealNext, playAgain } from './interlude.js';
import { standing } from './seats.js';

function headline({ view }, reason) {
  const { round, status, players } = view;
  if (status === 'finished') return [winnerText(view), round.result && resultText(view, round.result)[0]];
  if (round.result) {
    const [verdict, detail] = resultText(view, round.result);
    return [verdict, `${detail}. ${count(players.filter((player) => !player.out).length, 'player')} still in.`];
  }
  const layout = `Put out ${count(round.spoons.total, 'spoon')}. ${nameOf(view, round.dealer)} deals.`;
  return [reason === 'false_grab' ? 'Who grabbed falsely?' : 'Who missed out?', layout];
}

function nextStep(table) {
  const { status, round } = table.view;
  const step = (label, action, enabled = true) => button(label, action, { kind: 'primary.next', key: label, enabled });
  if (status === 'paused') return step('Resume', () => table.call('POST', '/resume'));
  if (status !== 'finished')
    return step(`Deal round ${round.number + 1}`, () => dealNext(table), table.hostCan('deal'));
  const warning = 'The letters are wiped, and this game can no longer be corrected.';
  return step('Play again', () => confirmFirst('Play again?', warning, 'New game', () => playAgain(table)));
}

export function hostConsole(table) {
  let falseGrabIn = null; // A round's number, so that the switch never carries over to the next.

  function playerButton(player, report, reason) {
    const { round, options, winner } = table.view;
    const note =
      standing(player) ?? (player.id === round.dealer ? 'dealer' : !(player.id in round.seats) && 'next round');
    const face = [h('bdi.name', player.name), letters(player.letters, options.word), note && h('span.note', note)];
    return button(face, () => report({ loser: player.id, reason }), {
      kind: 'culprit',
      key: player.id,
      enabled: table.hostCan('report') && player.id in round.seats,
      class: { out: player.out, loser: round.result?.loser === player.id, winner: winner === player.id },
    });
  }

  function draw() {
    const { round, players } = table.view;
    const enabled = table.hostCan('report');
    const reason = enabled && falseGrabIn === round.number ? 'false_grab' : 'no_spoon';
    const report = (result) => table.call('PUT', `/rounds/${round.number}/result`, result);
    const voidRound = () =>
      confirmFirst('Void this round?', 'Nobody takes a letter.', 'Void the round', () => report({ loser: null }));
    const [title, detail] = headline(table, reason);

    function toggleFalseGrab() {
      falseGrabIn = reason === 'false_grab' ? null : round.number;
      redraw();
    }

    return h(
      'div.console.settling',
      h('header', h('h2', title), h('p', detail)),
      h(
        'div.culprits',
        { role: 'group', 'aria-label': 'Players', class: { crowded: players.length > 6 } },
        players.map((player) => playerButton(player, report, reason)),
      ),
      h(
        'div.tools',
        button('False grab', toggleFalseGrab, { enabled, 'aria-pressed': reason === 'false_grab' }),
        button('Void round', voidRound, { enabled }),
        button('Correct', () => openCorrection(table), { enabled: table.hostCan('correct') }),
        button('Add guest', () => openGuestForm(table), { enabled: table.hostCan('add_guest') }),
        button('Seats', () => openSeating(table)),
        printLink(table, 'Print'),
        nextStep(table),
      ),
    );
  }

  return { draw, keys: () => ({}) };
}
