// Cards, results and errors in plain words.

const SUITS = { S: 'spades', H: 'hearts', D: 'diamonds', C: 'clubs' };
const RANKS = { A: 'ace', K: 'king', Q: 'queen', J: 'jack' };
// The API's own `detail` is written for programmers.
const PROBLEMS = {
  unreachable: 'The server is not answering. Check the connection and try again.',
  no_such_table: 'There is no table with that code. It may have been closed.',
  bad_token: 'That seat is no longer yours: you were removed, or it moved to another device.',
  evicted: 'This seat is open in too many other tabs.',
  already_started: 'That game has started. You can watch, and join at the rematch.',
  too_soon: 'You fumbled. Wait a second.',
  spoons_covered: 'The spoons are covered. Peek first.',
  paused: 'The game is paused.',
  result_final: 'That round is settled. Only the latest report can be corrected.',
  player_out: 'That player was not in this round.',
};

export const rankOf = (card) => card.slice(0, -1);
export const suitOf = (card) => card.at(-1);
export const cardName = (card) => `${RANKS[rankOf(card)] ?? rankOf(card)} of ${SUITS[suitOf(card)]}`;
export const fourOf = (rank) => `You have four ${RANKS[rank] ?? rank}s`;
export const count = (number, noun) => `${number} ${noun}${number === 1 ? '' : 's'}`;
export const isSuddenDeath = (word) => word?.length === 1;
export const nameOf = (view, id) => view.players.find((player) => player.id === id)?.name ?? 'Someone';

export function problemText(error) {
  const [fieldProblem] = Object.values(error.problem?.errors ?? {}).flat();
  return (PROBLEMS[error.code] ?? fieldProblem ?? error.message).replaceAll('`', '');
}

/** "You win" for the viewer, and "Ash wins" for anyone else. */
export function does(view, id, verb) {
  return id === view.you?.player ? `You ${verb}` : `${nameOf(view, id)} ${verb}s`;
}

export const winnerText = (view) => (view.winner ? `${does(view, view.winner, 'win')}!` : 'Nobody is left');

function penalty(view, { loser, letter }) {
  if (isSuddenDeath(view.options.word)) return `${does(view, loser, 'drop')} out`;
  return `${does(view, loser, 'take')} the ${letter}`;
}

/** A headline and a line of detail. */
export function resultText(view, result) {
  switch (result.reason) {
    case 'no_spoon':
      return [penalty(view, result), 'Left without a spoon'];
    case 'false_grab':
      return [penalty(view, result), 'A false grab'];
    case 'stall':
      return ['No letter', 'Nobody could make four of a kind'];
    case 'slap':
      return [`${does(view, result.claimed_by, 'slap')} first`, 'The quicker slap takes the smaller pile'];
    case 'outright':
      return [`${does(view, result.cleared, 'clear')} the table`, 'No cards left'];
    default:
      return ['Round void', 'It does not count'];
  }
}
