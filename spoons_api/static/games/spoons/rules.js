// The rules and controls of Spoons, as players are shown them.

import { verbatim } from '../../ui/dom.js';
import { isSuddenDeath } from './words.js';

/** @import { Options } from '../../types.js' */

export const RULES = {
  Spoons: [
    'Three to thirteen play. Each holds four cards, and there is one spoon fewer than there are players.',
    'There are no turns. The dealer draws from the stock, and everyone else from the cards passed to them. When you hold five, pass one to your left. The last player passes to the trash, which is shuffled when the stock runs out.',
    'With four of a kind, take a spoon. Once one has gone, anyone may take one.',
    'Whoever is left without a spoon takes a letter, and the deal moves left. Spell the word and you are out. The last player in wins.',
    'Grabbing too early is a false grab. It costs a letter or, at a gentler table, a second in which you cannot grab.',
    'If the trash comes round three times and nobody has four of a kind, the round is dealt again.',
  ],
  Pig: [
    'There is no stock. The pack has one rank for each player, and all of it is dealt.',
    'Pass one of your four cards to your left. When everyone has, the cards move together.',
    'With four of a kind, take a spoon. Whoever is left without one takes a letter of PIG.',
    'The game ends when someone spells it, so nobody sits and watches. The fewest letters win, and a win can be shared.',
    'In Options you can mix these rules with those of Spoons, and have the loser deal.',
  ],
  Peek: [
    'The spoons are covered. Look for up to two seconds, and then wait three before you look again.',
    'You can grab only while you are looking.',
  ],
  'Real spoons': [
    'Put real spoons on the table, and play with real cards or with cards on your phones.',
    'The host taps whoever missed out, and the letters, the dealer and the winner are worked out for you. Any round can be corrected: tap it on the scorecard.',
  ],
};

/** @type {[string, string][]} */
export const TOUCH = [
  ['Pass', 'Tap a card, when you hold five (in Pig, four)'],
  ['Draw', 'Tap the fifth place in your hand'],
  ['Grab', 'Tap a spoon or the button. If it says “Drag to grab”, drag from either'],
  ['Peek', 'Hold the button, or tap it for a full look'],
];

/** @type {[string, string][]} */
export const KEYS = [
  ['1 to 5', 'Pass that card'],
  ['Enter', 'Draw, or pass the newest card'],
  ['D', 'Draw'],
  ['Space', 'Grab'],
  ['Hold V', 'Peek'],
];

/** @param {Options} options */
export function shortRules({ word, stock, ends }) {
  const fate = isSuddenDeath(word) ? 'Miss a spoon and you are out.' : `Miss out, take a letter of ${verbatim(word)}.`;
  return [
    `${stock ? 'Pass left' : 'All pass left together,'} until you have four of a kind.`,
    'Grab a spoon. Then everyone grabs.',
    ends === 'first_out' ? `${fate} The first one out ends the game.` : fate,
  ];
}

/**
 * Returns how many rounds a game takes, and a button's change to a shorter word (or from sudden death to SPOONS).
 * @param {Options} options
 * @param {number} players
 */
export function length({ word, ends }, players) {
  const letters = [...String(word)].length;
  const spellers = ends === 'first_out' ? 1 : players - 1;
  // In the longest game, every player who does not spell the word ends one letter short of it.
  const [least, most] = [spellers * letters, spellers * letters + (players - spellers) * (letters - 1)];
  const rounds = least === most ? least : `${least} to ${most}`;
  const text = `${letters > 1 ? verbatim(word) : 'Sudden death'} for ${players}: ${rounds} round${most > 1 ? 's' : ''}`;
  if (letters === 1) return { text, label: 'Longer', changes: { word: 'SPOONS' } };
  return { text, label: 'Shorter', changes: { word: letters > 3 ? 'PIG' : 'X' } };
}
