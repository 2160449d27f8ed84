// The scoreboard for real spoons, on a TV or a phone without cards: the letters, the dealer, the spoons and the wins.

import { latestLine, stillIn, tallyOf } from '../../console/tally.js';
import { endingText, outcomeText } from '../../console/words.js';
import { takeOverButton } from '../../table/hosts.js';
import { hostMark, onlineLight, readyButton } from '../../table/people.js';
import { winsBadge } from '../../table/wins.js';
import { h } from '../../ui/dom.js';
import { does, wholeName } from '../../ui/names.js';
import { note } from '../../ui/widgets.js';
import { count, standing, winnerText } from '../../ui/words.js';
import { sideline } from './felt.js';
import { dealerBadge } from './seats.js';
import { letters, resultText, victoryText } from './words.js';

/** @import { SpoonsView } from 'spoons-api-client' */
/** @import { Child, Props } from '../../types.js' */
/** @import { Scorer, Tally } from '../../console/types.js' */
/** @import { SpoonsTable } from './types.js' */

const ONE_LINE = 22;
/** The numbers of players for which console.css has a layout. The smallest that fits is used. */
const TABLE_SIZES = [3, 5, 8, 12, 16, 20];

/**
 * @param {SpoonsTable} table
 * @param {Tally} tally
 */
export function layoutText({ view }, tally) {
  const { dealtIn, dealer } = latestLine(tally);
  return `Put out ${count(dealtIn.length - 1, 'spoon')}. ${does({ ...view, players: tally.players }, dealer, 'deal')}.`;
}

/**
 * Returns the heading for a pause, a round's result or the game's end, or null during a round.
 * @param {SpoonsView} view
 * @returns {[string, string] | null}
 */
export function stoppage(view) {
  if (view.status === 'finished') return [winnerText(view), victoryText(view)];
  if (view.status === 'paused') return ['Paused', 'The host resumes the game'];
  const result = view.round?.result;
  if (!result) return null;
  const why = result.reason === 'false_grab' ? 'A false grab. ' : '';
  return [resultText(view, result)[0], `${why}${count(stillIn(tallyOf(view)).length, 'player')} still in.`];
}

/**
 * Returns the heading for a result that is not saved yet, or null during a round.
 * @param {Tally} tally
 * @returns {[string, string] | null}
 */
export function unsavedStoppage(tally) {
  const { round, outcome } = latestLine(tally);
  const detail = tally.isOver ? endingText(tally) : `${count(stillIn(tally).length, 'player')} still in.`;
  return outcome && [`Round ${round}: ${outcomeText(tally, outcome)}`, detail];
}

/** @param {string[]} lines */
export function heading([title, detail]) {
  return h('header', h('h2', { class: { long: title.length > ONE_LINE } }, title), h('p', detail));
}

/**
 * Returns the content and the classes of a player's tile, for the scoreboard and the console.
 * @param {SpoonsTable} table
 * @param {Tally} tally
 * @param {Scorer} player
 * @param {Child} [extra]
 */
export function tile(table, tally, player, extra) {
  const { dealer, dealtIn, outcome } = latestLine(tally);
  const absence = standing(player) ?? (!dealtIn.includes(player.id) && 'next round');
  const marks = [
    player.id === dealer && !outcome && dealerBadge(),
    !player.out && letters(player.letters, tally.options.word),
    note(absence),
    onlineLight(table, player),
    hostMark(table, player),
    extra,
  ];
  return {
    face: [wholeName(player), h('span.marks', marks)],
    flags: { out: player.out, loser: outcome?.loser === player.id, winner: tally.winners.includes(player.id) },
  };
}

/**
 * Draws a tile for each player who has not left.
 * @param {string} tag
 * @param {Props} props
 * @param {Tally} tally
 * @param {(player: Scorer) => Child} draw
 */
export function tiles(tag, props, { players }, draw) {
  const present = players.filter((player) => !player.left);
  const size = TABLE_SIZES.find((most) => present.length <= most) ?? 'any';
  return h(`${tag}.tiles`, { 'aria-label': 'Players', 'data-most': size, ...props }, present.map(draw));
}

/**
 * @param {SpoonsTable} table
 * @param {Tally} [unsaved] The game with this device's unsaved taps applied, if it has any.
 */
export function scoreboard(table, unsaved) {
  const { view } = table;
  const tally = unsaved ?? tallyOf(view);
  const stopped = unsaved ? unsavedStoppage(tally) : stoppage(view);
  return h(
    'div.console.scoreboard',
    heading(stopped ?? [layoutText(table, tally), 'Four of a kind? Grab a spoon!']),
    tiles('ol', { tabindex: 0 }, tally, (player) => {
      const { face, flags } = tile(table, tally, player, winsBadge(table, player));
      return h('li.tile', { key: player.id, class: flags, 'data-anchor': player.id }, face);
    }),
    h('div.steps', sideline(table), view.status === 'finished' && readyButton(table), takeOverButton(table)),
  );
}
