// The console's wording for results.

import { nameOf } from '../ui/names.js';

/** @import { Company } from '../ui/names.js' */
/** @import { Outcome, Tally } from './types.js' */

/** @type {(company: Company, outcome: Outcome) => string} */
export const outcomeText = (company, { loser, reason }) =>
  loser ? `${nameOf(company, loser)} ${reason === 'false_grab' ? 'grabbed falsely' : 'missed out'}` : 'no letter';

/** @param {Tally} tally A game that is over. */
export function endingText(tally) {
  const { winners } = tally;
  if (winners.length === 0) return 'That leaves nobody in.';
  const result = winners.length === 1 ? `${nameOf(tally, winners[0])} wins` : `${winners.length} players share the win`;
  return `That ends the game, and ${result}.`;
}
