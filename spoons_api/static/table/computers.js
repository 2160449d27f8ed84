// Seating computers, under names that are more fun to play against than "Bot 1".

import { isSameName } from '../ui/names.js';

/** @import { Level } from '../types.js' */

const NAMES = 'Pepper Basil Waffle Olive Nutmeg Ziti Mango Ginger Truffle Kiwi Fennel Dill Radish Juniper'.split(' ');

/**
 * Returns a request body for each new computer. When the names run out, the server chooses one.
 * @param {{ name: string }[]} taken
 * @param {number} number
 * @param {Level} level
 */
export function newComputers(taken, number, level) {
  const free = NAMES.filter((name) => !taken.some((other) => isSameName(other.name, name)));
  return Array.from({ length: Math.max(number, 0) }, (_, place) => ({ bot: level, name: free[place] }));
}
