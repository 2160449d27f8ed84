// The console's wording for results.

import { nameOf } from '../ui/names.js';
import { winners } from './tally.js';

/** @import { Company } from '../ui/names.js' */
/** @import { Outcome, Tally } from './types.js' */

/** @type {(company: Company, outcome: Outcome) => string} */
export const outcomeText = (company, { loser, reason }) =>
  loser ? `${nameOf(company, loser)} ${reason === 'false_grab' ? 'grabbed falsely' : 'missed out'}` : 'no letter';

/** @param {Tally} tally A game that is over. */
export function endingText(tally) {
  const best = winners(tally);
  if (best.length === 0) return 'That leaves nobody in.';
  const result = best.length === 1 ? `${nameOf(tally, best[0].id)} wins` : `${best.length} players share the win`;
  return `That ends the game, and ${result}.`;
}
