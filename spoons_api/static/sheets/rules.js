// The rules, for people: in three lines, and in full.

import { h } from '../ui/dom.js';
import { openSheet } from '../ui/shell.js';
import { isSuddenDeath } from '../ui/words.js';

const FULL_RULES = {
  Spoons: [
    'Three to thirteen play. Each holds four cards, and there is one spoon fewer than there are players.',
    'There are no turns. The dealer draws from the stock, and everyone else from the cards passed to them. When you hold five, pass one to your left. The last player passes to the trash, which is shuffled when the stock runs out.',
    'With four of a kind, take a spoon. Once one has gone, anyone may take one.',
    'Whoever is left without a spoon takes a letter, and the deal moves left. Spell the word and you are out. The last player in wins.',
    'Grabbing too early is a false grab. It costs a letter or, at a gentler table, a second in which you cannot grab.',
    'If the trash comes round three times and nobody has four of a kind, the round is dealt again.',
    'Races go by how fast you reacted, so a slow connection does not lose you a spoon.',
    'If you stop playing, a computer stands in until your next move.',
  ],
  Peek: [
    'The spoons are covered. Look for up to two seconds, and then wait three before you look again.',
    'You can grab only while you are looking.',
  ],
  'Real spoons': [
    'Put real spoons on the table, and play with real cards or with cards on your phones.',
    'The host taps whoever missed out, and the letters, the dealer and the winner are worked out for you. A wrong tap can be corrected until the next one.',
  ],
  Spit: [
    'Two play. Each lays out five piles with the tops face up, and keeps the rest to spit.',
    'There are no turns. Play a top card on either centre pile if it is one higher or one lower. Suits never matter.',
    'Slide a top card into an empty slot to turn up the card beneath it.',
    'When nobody can play, both spit a new card onto the centre.',
    'When someone has cleared their slots, or nothing more can be played, slap. The quicker slap takes the smaller centre pile, and both lay out again.',
    'Be the first with no cards to win.',
  ],
};
const KEYS = [
  ['1 to 5', 'Pass that card. In Spit, play or slide it'],
  ['Enter', 'Draw, or pass the newest card'],
  ['D', 'Draw'],
  ['Space', 'Grab, or slap'],
  ['Hold V', 'Peek'],
  ['← →', 'In Spit, aim the next card at that pile'],
];

export function shortRules(game, word) {
  const fate = isSuddenDeath(word) ? 'Miss a spoon and you are out.' : `Miss out, take a letter of ${word}.`;
  const lines =
    game === 'spit'
      ? [
          'Play one higher or lower on either pile.',
          'When someone has cleared their cards, slap!',
          'Lose all your cards to win.',
        ]
      : ['Pass left until you have four of a kind.', 'Grab a spoon. Then everyone grabs.', fate];
  return h(
    'ol.short-rules',
    { 'aria-label': 'The rules in short' },
    lines.map((line) => h('li', line)),
  );
}

export function openRules() {
  const sections = Object.entries(FULL_RULES).map(([title, rules]) => [
    h('h3', title),
    h(
      'ul',
      rules.map((rule) => h('li', rule)),
    ),
  ]);
  const keys = h(
    'dl.keys',
    KEYS.map(([key, effect]) => [h('dt', key), h('dd', effect)]),
  );
  openSheet({ title: 'Rules', draw: () => h('div.prose', { tabindex: 0 }, sections, h('h3', 'Keys'), keys) });
}
