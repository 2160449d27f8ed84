// The rules and controls of Spit, as players are shown them.

export const SHORT_RULES = [
  'Play one higher or lower on either pile.',
  'When someone has cleared their cards, slap!',
  'Lose all your cards to win.',
];

export const RULES = {
  Spit: [
    'Two play. Each lays out five piles with the tops face up, and keeps the rest to spit.',
    'There are no turns. Play a top card on either centre pile if it is one higher or one lower. Suits never matter.',
    'Slide a top card into an empty slot to turn up the card beneath it. Where equal cards can be stacked (see Options), slide one onto another of your own of the same rank.',
    'When nobody can play, both spit a new card onto the centre.',
    'When someone has cleared their slots, or nothing more can be played, slap. The quicker slap takes the smaller centre pile, and both lay out again.',
    'Be the first with no cards to win.',
  ],
};

/** @type {[string, string][]} */
export const TOUCH = [
  [
    'Play',
    'Tap a card. If it fits no pile, it slides onto its equal, where that is allowed, or into a gap to uncover the next',
  ],
  ['Aim', 'Tap a centre pile or a gap first, to send the next card there'],
  ['Slap', 'Tap the button or a centre pile'],
];

/** @type {[string, string][]} */
export const KEYS = [
  ['1 to 5', 'Play or slide that card'],
  ['← →', 'Aim the next card at that pile'],
  ['Space', 'Slap'],
];
