// The parts of a scorecard that are special to Spoons.

import { h, verbatim } from '../../ui/dom.js';
import { nameOf } from '../../ui/names.js';
import { isSuddenDeath, speltLabel, stampText } from './words.js';

/** @import { Player, Scorecard, SpoonsScorecardRound, SpoonsView } from 'spoons-api-client' */

/**
 * Infers an earlier game's word, which a scorecard lacks, from a player who spelt it. It is empty if nobody did.
 * @param {Scorecard} card
 */
export function optionsOf({ players }) {
  const spelt = players.filter(({ out, forfeit }) => out && !forfeit).map(({ letters = '' }) => letters);
  return { word: spelt.sort((one, other) => other.length - one.length)[0] ?? '' };
}

export const legend = (/** @type {SpoonsScorecardRound[]} */ rounds) =>
  rounds.some(({ grabs }) => grabs.length) ? 'Times run from the first spoon.' : '';

export const remark = (/** @type {SpoonsScorecardRound} */ { loser, reason }) => (loser ? null : reason);

/**
 * @param {SpoonsScorecardRound} round
 * @param {Player} player
 * @param {SpoonsView} view
 */
export function cell({ grabs, loser, letter, reason }, { id }, { options }) {
  const grab = grabs.find(({ player }) => player === id);
  const detail = loser === id && reason === 'false_grab' ? 'false grab' : grab && stampText(grab);
  const penalty = isSuddenDeath(options.word) ? 'out' : verbatim(letter);
  return [loser === id && h('b.letter', penalty), detail && h('small', detail)];
}

/** @type {(player: Player, view: SpoonsView) => import('../../types.js').Child} */
export const total = (player, { options }) => speltLabel(player.letters, options.word);

/**
 * Returns a note for each player whose letters the host set. Several changes between two rounds make one note.
 * @param {Scorecard} card
 * @param {SpoonsView} view
 */
export function footnotes(card, { options }) {
  const rulings = card.adjustments.filter((event) => event.type === 'score_set');
  return rulings
    .filter((ruling) => {
      const run = rulings.filter((one) => one.player === ruling.player && one.after_round === ruling.after_round);
      return ruling === run[run.length - 1] && run.reduce((sum, { change }) => sum + change, 0) !== 0;
    })
    .map(({ player, letters }) =>
      isSuddenDeath(options.word)
        ? `The host put ${nameOf(card, player)} ${letters ? 'out' : 'back in'}.`
        : `The host set ${nameOf(card, player)} to ${letters ? verbatim(letters) : 'no letters'}.`,
    );
}
