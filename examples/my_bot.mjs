// A strategy for both games: spoons arena 'exec:node my_bot.mjs' standard standard
// It reads a view from each line of standard input, and answers with a line: a move, or null to wait.

import { createInterface } from 'node:readline';

/** @import { Move, SpitRound, View, You } from 'spoons-api-client' */

/** @type {(you: You) => Move | null} */
function playSpoons({ can, hand = [] }) {
  for (const type of /** @type {const} */ (['grab', 'draw', 'peek'])) {
    if (can.includes(type)) return { type };
  }
  if (!can.includes('pass')) return null;
  const alike = hand.map((card) => hand.filter((other) => other.slice(0, -1) === card.slice(0, -1)).length);
  return { type: 'pass', card: hand[alike.indexOf(Math.min(...alike))] };
}

/** @type {(you: You, round: SpitRound) => Move | null} */
function playSpit({ player, can, plays = [], slides = [] }, { seats }) {
  if (can.includes('slap')) return { type: 'slap' };
  if (plays.length) return { type: 'play', ...plays[0] };
  const slots = player ? seats[player].slots : [];
  const faceDown = slots.map(({ count, face_up: faceUp = 1 }) => Math.max(count - faceUp, 0));
  const uncovering = slides.find(({ from, to }) => {
    const gain = faceDown[from - 1] - faceDown[to - 1];
    // With the option stack_equal, stacking leftwards frees a slot.
    return gain > 0 || (gain === 0 && slots[to - 1].count > 0 && to < from);
  });
  return uncovering ? { type: 'slide', ...uncovering } : null;
}

/** @type {(view: View) => Move | null} */
function play({ game, you, round }) {
  if (!you || !round) return null;
  return game === 'spit' ? playSpit(you, round) : playSpoons(you);
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(play(JSON.parse(line))));
}
