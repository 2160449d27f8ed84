// Players' names, on labels and in sentences.

import { h } from './dom.js';

/** @import { Player } from 'spoons-api-client' */

// So short a stretch of a name is always shown whole.
const SHORT = 4;
const ONE_LINE = 13;

/** @typedef {{ players: Player[], you?: { player?: string | null } | null }} Company */

/** What keeps a Hebrew or Arabic name from reordering the sentence around it. Latin letters need none. */
export const isolated = (/** @type {string} */ name) => (/^[ -\u024f]*$/.test(name) ? name : `\u2068${name}\u2069`);

/**
 * Someone who has left, and is not out, is played by a computer.
 * @param {Player} player
 */
export const playedByComputer = (player) => player.left && !player.out && player.kind !== 'bot';

/** @type {(company: Company, id: string | null | undefined) => string} */
export const nameOf = ({ players }, id) => isolated(players.find((player) => player.id === id)?.name ?? 'Someone');

/** @type {(company: Company, id: string | null | undefined) => string} */
export const youOrName = (company, id) => {
  if (id && id === company.you?.player) return 'You';
  const standIn = company.players.some((player) => player.id === id && playedByComputer(player));
  return standIn ? `The computer in ${nameOf(company, id)}’s seat` : nameOf(company, id);
};

/**
 * "You win" for the viewer, and "Ash wins" for anyone else.
 * @type {(company: Company, id: string | null | undefined, verb: string) => string}
 */
export const does = (company, id, verb) => `${youOrName(company, id)} ${verb}${id === company.you?.player ? '' : 's'}`;

/**
 * Where `name` stops being like `other`: at the start of that word, if it is near.
 * @param {string} name
 * @param {string} other
 */
function parting(name, other) {
  let place = 0;
  while (place < name.length && name[place] === other[place]) place++;
  if (place <= SHORT || place === name.length) return 0;
  const wordStart = name.lastIndexOf(' ', place - 1) + 1;
  if (place - wordStart < SHORT) return wordStart;
  return new Intl.Segmenter().segment(name).containing(place)?.index ?? place;
}

/** Where there is room to wrap it. */
export const wholeName = (/** @type {{ name: string }} */ { name }) =>
  h('bdi.name.whole', { class: { long: name.length > ONE_LINE } }, name);

/**
 * A name that gives way in the middle where room is short, and keeps what tells it from the others at the table:
 * "Gra… Jo" and "Gra… Sue", never "Grandma…" twice. It is split where it parts from each, and the pieces shrink.
 * @param {{ name: string }} player
 * @param {{ name: string }[]} others
 */
export function nameLabel({ name }, others) {
  const cuts = [...new Set([0, ...others.map((other) => parting(name, other.name))])].sort((a, b) => a - b);
  if (cuts.length === 1) return h('bdi.name', name);
  const pieces = cuts.map((cut, place) => name.slice(cut, cuts[place + 1]));
  return h(
    'bdi.name.split',
    { role: 'img', 'aria-label': name },
    pieces.map((piece) => h('span', { class: { long: piece.length > SHORT } }, piece)),
  );
}
