// What lies in the middle of the table when cards are not moving: a pause, a round's result, or the winner.

import { openScorecard } from '../sheets/scorecard.js';
import { h } from '../ui/dom.js';
import { button, countdown, spoon } from '../ui/widgets.js';
import { isSuddenDeath, resultText, winnerText } from '../ui/words.js';

export async function playAgain(table) {
  if ((await table.call('POST', '/rematch')) && table.seat.practice) await table.call('POST', '/start');
}

export function dealNext(table) {
  return table.call('POST', '/deal', { round: table.view.round.number + 1 });
}

function gameOver(table) {
  const { view } = table;
  return [
    h('span.trophy', spoon(), spoon()),
    h('h2', winnerText(view)),
    view.round.result && h('p', resultText(view, view.round.result)[0]),
    table.hostCan('rematch') && button('Play again', () => playAgain(table), { kind: 'primary' }),
    button('Scorecard', () => openScorecard(table)),
  ];
}

function pause(table) {
  const idle = table.view.paused_by === 'idle';
  return [
    h('h2', 'Paused'),
    h('p', idle ? 'Everyone is away' : table.isHost ? 'Time stands still' : 'Waiting for the host'),
    table.hostCan('resume') && button('Resume', () => table.call('POST', '/resume'), { kind: 'primary' }),
  ];
}

function roundOver(table) {
  const { view } = table;
  const { result, next_round_at: nextAt } = view.round;
  const [headline, detail] = resultText(view, result);
  const letter = !isSuddenDeath(view.options.word) && result.letter;
  const spelledOut = letter && view.players.some((player) => player.id === result.loser && player.out);
  return [
    letter && h('span.big-letter', { 'aria-hidden': true }, letter),
    h('h2', headline),
    h('p', spelledOut ? `${detail}, and out` : detail),
    nextAt ? countdown(view, nextAt) : !table.isHost && h('p', 'The host deals next'),
    table.hostCan('deal') && button('Deal now', () => dealNext(table)),
  ];
}

/** Null while a round is being played. */
export function interlude(table) {
  const { status, round } = table.view;
  const draw = status === 'finished' ? gameOver : status === 'paused' ? pause : round.result && roundOver;
  return draw ? h('section.interlude.settling', { key: status }, draw(table)) : null;
}

export function awaySign(table) {
  if (!table.me?.away || table.me.out || table.view.status === 'finished') return null;
  return h(
    'p.prompt',
    'A computer has your seat.',
    button('I’m back', () => table.move('back'), { kind: 'primary' }),
  );
}
