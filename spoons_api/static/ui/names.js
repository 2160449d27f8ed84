// Players' names, on labels and in sentences.

import { h, verbatim } from './dom.js';
import { SEAT_EM, widthInEm } from './measure.js';

/** @import { Player } from 'spoons-api-client' */

// A piece of a name with at most this many letters is never shortened.
const SHORT = 4;
const ONE_LINE = 13;
// Matches one visible character: a flag, or a sign with its accents and joined emoji. Old TVs lack `Intl.Segmenter`.
const GRAPHEME = /\p{RI}{2}|.(?:\u200d.|[\p{M}\u{e0020}-\u{e007f}]|\p{Emoji_Modifier})*/gu;

/** @typedef {{ players: Player[], you?: { player?: string | null } | null }} Company */

/**
 * Whether a computer is finishing the round for a person who left, even if they have come back since.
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

/** @type {Naming} Names a player as the subject of a sentence: "You" or "Ash". */
export const youOrName = (company, id) => {
  if (isViewer(company, id)) return 'You';
  const standIn = company.players.some((player) => player.id === id && playedByComputer(player));
  return standIn ? `The computer in ${nameOf(company, id)}’s seat` : nameOf(company, id);
};

/** @type {Naming} Names a player as the object of a sentence: "you" or "Ash". */
export const whom = (company, id) => (isViewer(company, id) ? 'you' : nameOf(company, id));

/** @type {Naming} Returns "your" or "Ash’s". */
export const whose = (company, id) => (isViewer(company, id) ? 'your' : `${nameOf(company, id)}’s`);

/** @type {Naming} Returns "You are" or "Ash is". */
export const is = (company, id) => (isViewer(company, id) ? 'You are' : `${nameOf(company, id)} is`);

/**
 * Returns "You win" for the viewer, and "Ash wins" for anyone else.
 * @type {(company: Company, id: string | null | undefined, verb: string) => string}
 */
export const does = (company, id, verb) => `${youOrName(company, id)} ${verb}${isViewer(company, id) ? '' : 's'}`;

/**
 * Returns the index of the first letter in which `name` differs from `other`, or 0 if any label would show it.
 * @param {string} name
 * @param {string} other
 */
function parting(name, other) {
  let place = 0;
  while (place < name.length && name[place] === other[place]) place++;
  return place <= SHORT || place === name.length ? 0 : place;
}

/**
 * Returns where to split a name so that the letter at `place` stays visible: at the start of its word, if that is near.
 * @param {string} name
 * @param {number} place
 */
function cutBefore(name, place) {
  const wordStart = name.lastIndexOf(' ', place - 1) + 1;
  if (place - wordStart < SHORT) return wordStart;
  return [...name.matchAll(GRAPHEME)].find((sign) => sign.index + sign[0].length > place)?.index ?? place;
}

/** Draws a name in full, for places with room to wrap it. */
export const wholeName = (/** @type {{ name: string }} */ { name }) =>
  h('bdi.name.whole', { translate: 'no', class: { long: name.length > ONE_LINE } }, name);

/**
 * Draws a name that is shortened where room is tight, but stays distinct from the others: "Gra… Jo" and "Gra… Sue",
 * never "Grandma…" twice. The name is split where it differs from each of the others, and each piece shrinks.
 * @param {{ name: string }} player
 * @param {{ name: string }[]} others
 * @param {number} [leastEm] The room that the label is sure to have.
 */
export function nameLabel({ name }, others, leastEm = SEAT_EM) {
  const partings = others.map((other) => parting(name, other.name)).filter(Boolean);
  // No split is needed if the name, cut off at its end as "Christo…", still shows every letter that differs.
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
