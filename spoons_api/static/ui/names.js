// Players' names, on labels and in sentences.

import { h, verbatim } from './dom.js';
import { SEAT_EM, widthInEm } from './measure.js';

/** @import { Player } from 'spoons-api-client' */

// So short a stretch of a name is always shown whole.
const SHORT = 4;
const ONE_LINE = 13;
// A flag, or a character with its accents, skin tone and joined emoji. `Intl.Segmenter` is too new for a TV.
const GRAPHEME = /\p{RI}{2}|.(?:\u200d.|[\p{M}\u{e0020}-\u{e007f}]|\p{Emoji_Modifier})*/gu;

/** @typedef {{ players: Player[], you?: { player?: string | null } | null }} Company */

/**
 * A computer finishes the round of someone who has left, even if they have come back since.
 * @param {Player} player
 */
export const playedByComputer = (player) => (player.left || player.forfeit) && !player.out && player.kind !== 'bot';

/** @type {(one: string, other: string) => boolean} */
export const isSameName = (one, other) => one.localeCompare(other, 'en', { sensitivity: 'accent' }) === 0;

/** @typedef {(company: Company, id: string | null | undefined) => string} Naming */

/** @type {(company: Company, id: string | null | undefined) => boolean} */
const isViewer = ({ you }, id) => Boolean(id) && id === you?.player;

/** @type {Naming} */
export const nameOf = ({ players }, id) => {
  const player = players.find((other) => other.id === id);
  return player ? verbatim(player.name) : 'Someone';
};

/** @type {Naming} The subject of a sentence. */
export const youOrName = (company, id) => {
  if (isViewer(company, id)) return 'You';
  const standIn = company.players.some((player) => player.id === id && playedByComputer(player));
  return standIn ? `The computer in ${nameOf(company, id)}’s seat` : nameOf(company, id);
};

/** @type {Naming} The object of a sentence: "you" or "Ash". */
export const whom = (company, id) => (isViewer(company, id) ? 'you' : nameOf(company, id));

/** @type {Naming} "your" or "Ash’s". */
export const whose = (company, id) => (isViewer(company, id) ? 'your' : `${nameOf(company, id)}’s`);

/** @type {Naming} "You are" or "Ash is". */
export const is = (company, id) => (isViewer(company, id) ? 'You are' : `${nameOf(company, id)} is`);

/**
 * "You win" for the viewer, and "Ash wins" for anyone else.
 * @type {(company: Company, id: string | null | undefined, verb: string) => string}
 */
export const does = (company, id, verb) => `${youOrName(company, id)} ${verb}${isViewer(company, id) ? '' : 's'}`;

/**
 * The place of the first letter in which `name` differs from `other`, or 0 if any label would show that letter.
 * @param {string} name
 * @param {string} other
 */
function parting(name, other) {
  let place = 0;
  while (place < name.length && name[place] === other[place]) place++;
  return place <= SHORT || place === name.length ? 0 : place;
}

/**
 * Where to split a name so that the letter at `place` begins a piece: at the start of its word, if that is near.
 * @param {string} name
 * @param {number} place
 */
function cutBefore(name, place) {
  const wordStart = name.lastIndexOf(' ', place - 1) + 1;
  if (place - wordStart < SHORT) return wordStart;
  return [...name.matchAll(GRAPHEME)].find((sign) => sign.index + sign[0].length > place)?.index ?? place;
}

/** Where there is room to wrap it. */
export const wholeName = (/** @type {{ name: string }} */ { name }) =>
  h('bdi.name.whole', { translate: 'no', class: { long: name.length > ONE_LINE } }, name);

/**
 * A name that gives way in the middle where room is short, and keeps what tells it from the others at the table:
 * "Gra… Jo" and "Gra… Sue", never "Grandma…" twice. It is split where it parts from each, and the pieces shrink.
 * @param {{ name: string }} player
 * @param {{ name: string }[]} others
 * @param {number} [leastEm] The room that the label is sure to have.
 */
export function nameLabel({ name }, others, leastEm = SEAT_EM) {
  const partings = others.map((other) => parting(name, other.name)).filter(Boolean);
  // Cut off at its end, as "Christo…", the name may still show every letter that differs.
  const showsEnough = (/** @type {number} */ place) => widthInEm(`${name.slice(0, place + 1)}…`) <= leastEm;
  if (partings.every(showsEnough)) return h('bdi.name', { translate: 'no' }, name);
  const cuts = [...new Set([0, ...partings.map((place) => cutBefore(name, place))])].sort((a, b) => a - b);
  const pieces = cuts.map((cut, place) => name.slice(cut, cuts[place + 1]));
  return h(
    'bdi.name.split',
    { role: 'img', 'aria-label': name, translate: 'no' },
    pieces.map((piece) => h('span', { class: { long: piece.length > SHORT } }, piece)),
  );
}
