// A tally is the score sheet of a game with real spoons. This file applies deals and results to one, so that the
// console can show taps that are not saved yet. That is only a forecast: the server's score replaces it.

/** @import { SpoonsView } from 'spoons-api-client' */
/** @import { Command, Line, Outcome, Scorer, SpoonsScorecard, Tally } from './types.js' */

export const NO_LETTER = { loser: null, reason: 'void' };

export const lengthOf = (/** @type {string} */ letters) => [...letters].length;
export const latestLine = (/** @type {Tally} */ { lines }) => lines[lines.length - 1];
export const stillIn = (/** @type {Tally} */ { players }) => players.filter((player) => !player.out);

/** @type {(lines: Line[], round: number | null) => Line | undefined} */
export const lineOf = (lines, round) => lines.find((line) => line.round === round);

/** Returns the round that the next result belongs to: the one in play, or else the next to be dealt. */
export function openRound(/** @type {Tally} */ tally) {
  const { round, outcome } = latestLine(tally);
  return outcome ? round + 1 : round;
}

/** @type {(card: SpoonsScorecard) => Line[]} */
export const linesOf = ({ rounds }) =>
  rounds.map(({ in_game: round, dealer, dealt_in: dealtIn, loser, reason }) => ({
    round,
    dealer,
    dealtIn,
    outcome: { loser, reason },
  }));

/**
 * Returns how many letters a player has taken. After a correction, that can be more than the word has.
 * @param {SpoonsView['players'][number]} player
 * @param {string} word
 * @param {SpoonsScorecard} [card]
 */
function marksOf({ id, letters }, word, card) {
  if (letters !== word || !card) return lengthOf(letters);
  const lost = card.rounds.filter(({ loser }) => loser === id).length;
  const changes = card.adjustments.map((event) => ('change' in event && event.player === id ? event.change : 0));
  return Math.max(
    lengthOf(word),
    changes.reduce((sum, change) => sum + change, lost),
  );
}

/**
 * Returns the tally of the game as the server has it.
 * @param {SpoonsView} view
 * @param {SpoonsScorecard} [card] The scorecard, read after the view. Without it, only the latest round is known.
 * @returns {Tally}
 */
export function tallyOf(view, card) {
  const { round, options } = view;
  const lines = card ? linesOf(card) : [];
  if (round && lines.length < round.in_game) {
    const outcome = round.result && { loser: round.result.loser, reason: round.result.reason };
    lines.push({ round: round.in_game, dealer: round.dealer, dealtIn: Object.keys(round.seats), outcome });
  }
  const playing = round ? (card ?? view).players.filter(({ benched }) => !benched) : [];
  const roundsBefore = round ? round.number - round.in_game : 0;
  return {
    game: view.game_number,
    options,
    roundsBefore,
    lines,
    players: playing.map((one) => ({
      ...one,
      marks: marksOf(one, options.word, card),
      arrivedAfter: card?.rounds.filter(({ letters }) => !(one.id in letters)).length ?? 0,
    })),
    latestReport: round?.correctable_round ? round.correctable_round - roundsBefore : null,
    isOver: view.status === 'finished',
    winners: view.winners,
  };
}

/** @param {Tally} tally */
function nextDealer(tally) {
  const { dealer, outcome } = latestLine(tally);
  const { players, options } = tally;
  const loserDeals = options.next_dealer === 'loser';
  const from = (loserDeals && outcome?.loser) || dealer;
  const first = players.findIndex(({ id }) => id === from) + Number(Boolean(outcome?.loser) && !loserDeals);
  return [...players.slice(first), ...players.slice(0, first)].filter((player) => !player.out)[0].id;
}

/** @type {(tally: Tally) => Tally} */
function afterDeal(tally) {
  const dealtIn = stillIn(tally).map(({ id }) => id);
  const line = { round: openRound(tally), dealer: nextDealer(tally), dealtIn, outcome: null };
  return { ...tally, lines: [...tally.lines, line] };
}

/** @param {Tally} tally */
function hasEnded(tally) {
  const { players, options } = tally;
  const someoneSpeltIt = players.some(({ letters }) => letters === options.word);
  return stillIn(tally).length < 2 || (options.ends === 'first_out' && someoneSpeltIt);
}

/**
 * Returns the ids of the players still in who have the fewest letters. A latecomer who has not been dealt in counts
 * only if nobody else is left (rule S14).
 * @param {Tally} tally
 */
function leaders(tally) {
  const played = stillIn(tally).filter(({ id }) => tally.lines.some(({ dealtIn }) => dealtIn.includes(id)));
  const candidates = played.length ? played : stillIn(tally);
  const fewest = Math.min(...candidates.map(({ marks }) => marks));
  return candidates.filter(({ marks }) => marks === fewest).map(({ id }) => id);
}

/**
 * Returns the tally with letters given or taken away. Rules P3 and P5 say who is then out, and whether the round in
 * play is void.
 * @param {Tally} tally
 * @param {Record<string, number>} changes The change in each player's number of letters, by player id.
 * @param {boolean} [correctsLatest] True for a correction of the latest result, which also voids the round in play if
 *   it brings someone back in.
 * @returns {Tally}
 */
export function withMarks(tally, changes, correctsLatest = false) {
  const word = [...tally.options.word];
  const players = tally.players.map((player) => {
    if (!changes[player.id]) return player;
    const marks = Math.max(player.marks + changes[player.id], 0);
    return { ...player, marks, letters: word.slice(0, marks).join(''), out: player.left || marks >= word.length };
  });
  const inOrOut = players.filter(({ out }, place) => out !== tally.players[place].out);
  const isOver = hasEnded({ ...tally, players });
  const isAbandoned = (/** @type {Line} */ { outcome, dealtIn }) =>
    !outcome && (isOver || inOrOut.some(({ id }) => correctsLatest || dealtIn.includes(id)));
  const lines = tally.lines.map((line) =>
    isAbandoned(line) ? { ...line, outcome: NO_LETTER, abandoned: true } : line,
  );
  return { ...tally, players, lines, isOver, winners: isOver ? leaders({ ...tally, players }) : [] };
}

/**
 * Returns a correction's changes, with those for late arrivals added. A late arrival starts level with the worst-placed
 * player, so correcting a round from before they came can change their letters too.
 * @param {Tally} tally
 * @param {number} round
 * @param {Record<string, number>} changes What the correction does to the others' letters.
 */
function withLateArrivals({ players, lines, options }, round, changes) {
  const all = { ...changes };
  const late = players.filter(({ arrivedAfter }) => arrivedAfter >= round);
  for (const { id, arrivedAfter } of late.sort((one, other) => one.arrivedAfter - other.arrivedAfter)) {
    const since = lines.filter((line) => line.round > arrivedAfter);
    const wasThere = (/** @type {Scorer} */ one) =>
      one.arrivedAfter < arrivedAfter && (!one.left || since.some(({ dealtIn }) => dealtIn.includes(one.id)));
    const marksThen = (/** @type {Scorer} */ one) =>
      one.marks - since.filter(({ outcome }) => outcome?.loser === one.id).length;
    const worst = (/** @type {number[]} */ marks) =>
      Math.max(0, ...marks.filter((had) => had < lengthOf(options.word)));
    const rivals = players.filter(wasThere);
    all[id] += worst(rivals.map((one) => marksThen(one) + all[one.id])) - worst(rivals.map(marksThen));
  }
  return all;
}

/**
 * @param {Tally} tally
 * @param {number} round
 * @param {Outcome} outcome The round's first result, or a correction.
 */
export function afterResult(tally, round, outcome) {
  const replaced = lineOf(tally.lines, round)?.outcome;
  const moved = tally.players.map(({ id }) => [id, Number(id === outcome.loser) - Number(id === replaced?.loser)]);
  const changes = withLateArrivals(tally, round, Object.fromEntries(moved));
  const lines = tally.lines.map((line) => (line.round === round ? { ...line, outcome, abandoned: false } : line));
  const latestReport = replaced ? tally.latestReport : round;
  return withMarks({ ...tally, lines, latestReport }, changes, round === latestReport);
}

/** @type {(tally: Tally, command: Command) => Tally} */
export const after = (tally, { round, outcome }) => (outcome ? afterResult(tally, round, outcome) : afterDeal(tally));
