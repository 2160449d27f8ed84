// The scorecard: each round's letter, and how quick everyone was.

import { h } from '../ui/dom.js';
import { openSheet, redraw } from '../ui/shell.js';
import { count } from '../ui/words.js';

const SCORING_EVENTS = ['round_ended', 'result_corrected', 'player_joined', 'rematch'];
let reload = null;

export function printLink(table, label) {
  return h('a.button', { href: `${table.path}/scorecard.html`, target: '_blank', rel: 'noopener' }, label);
}

function cell(round, player) {
  const press = (round.grabs ?? round.slaps).find((made) => made.player === player.id);
  const lost = round.loser === player.id;
  const time = press && (press.ms ? `${press.ms} ms` : 'first');
  const note = lost && round.reason === 'false_grab' ? 'false grab' : time;
  return h(
    'td',
    lost && h('b.letter', round.letter),
    round.cards && h('b', round.cards[player.id]),
    note && h('small', note),
  );
}

// Players run down the page, since thirteen of them do not fit across a phone. The latest round comes first.
function grid({ players, rounds, winner, game }) {
  const latestFirst = [...rounds].reverse();
  const heading = ({ number, reason }) =>
    h('th', { scope: 'col' }, `Round ${number}`, ['stall', 'void'].includes(reason) && h('small', reason));
  const row = (player) =>
    h(
      'tr',
      { class: { out: player.out } },
      h(
        'th',
        { scope: 'row' },
        h('bdi.name', player.name),
        h('small', h('b.spelt', player.letters), player.id === winner ? ' winner' : player.out && ' out'),
      ),
      latestFirst.map((round) => cell(round, player)),
    );
  const about = game === 'spit' ? 'Cards held, and the time to slap.' : 'Times run from the first spoon.';
  return [
    h('p.hint', `${count(rounds.length, 'round')}. ${about}`),
    h(
      'div.scores',
      { role: 'region', 'aria-label': 'Rounds', tabindex: 0 },
      h(
        'table',
        h('thead', h('tr', h('th', { scope: 'col' }, 'Player'), latestFirst.map(heading))),
        h('tbody', players.map(row)),
      ),
    ),
  ];
}

export function openScorecard(table) {
  let scorecard = null;
  reload = async () => {
    scorecard = (await table.call('GET', '/scorecard')) ?? scorecard;
    redraw();
  };
  const draw = () => [scorecard ? grid(scorecard) : h('p', 'Loading…'), printLink(table, 'Print the scorecard')];
  openSheet({ title: 'Scorecard', draw, closed: () => (reload = null) });
  reload();
}

/** Keeps an open scorecard up to date. */
export function refreshScorecard(events) {
  if (events.some(({ type }) => SCORING_EVENTS.includes(type))) reload?.();
}
