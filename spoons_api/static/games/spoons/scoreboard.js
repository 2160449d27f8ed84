// Real spoons for a TV, or a phone with no cards on it: the letters, who deals and how many spoons, and the wins.

import { onlineLight, readyButton, takeOverButton } from '../../table/people.js';
import { h } from '../../ui/dom.js';
import { does, wholeName } from '../../ui/names.js';
import { note } from '../../ui/widgets.js';
import { count, standing, winnerText } from '../../ui/words.js';
import { dealtView, sideline } from './felt.js';
import { dealerBadge } from './seats.js';
import { letters, resultText, victoryText } from './words.js';

/** @import { Player } from 'spoons-api-client' */
/** @import { Dealt, SpoonsTable } from './types.js' */

const ONE_LINE = 22;

/** @param {Dealt} view */
export function layoutText(view) {
  return `Put out ${count(view.round.spoons?.total ?? 0, 'spoon')}. ${does(view, view.round.dealer, 'deal')}.`;
}

/**
 * What is true whoever is looking, or null while a round is being played.
 * @param {Dealt} view
 * @returns {[string, string] | null}
 */
export function stoppage(view) {
  if (view.status === 'finished') return [winnerText(view), victoryText(view)];
  if (view.status === 'paused') return ['Paused', 'The host resumes the game'];
  const { result } = view.round;
  const stillIn = view.players.filter((player) => !player.out).length;
  if (!result) return null;
  const why = result.reason === 'false_grab' ? 'A false grab. ' : '';
  return [resultText(view, result)[0], `${why}${count(stillIn, 'player')} still in.`];
}

/** @param {string[]} lines */
export function heading([title, detail]) {
  return h('header', h('h2', { class: { long: title.length > ONE_LINE } }, title), h('p', detail));
}

/**
 * A player's tile, here and on the console.
 * @param {SpoonsTable} table
 * @param {Player} player
 * @param {boolean} [isBeingPlayed] The view's round. The console may know better than the view.
 */
export function tile(table, player, isBeingPlayed = !dealtView(table).round.result) {
  const { round, options, winner } = dealtView(table);
  const absence = standing(player) ?? (!(player.id in round.seats) && 'next round');
  return {
    face: [
      wholeName(player),
      !player.out && letters(player.letters, options.word),
      note(absence),
      player.id === round.dealer && isBeingPlayed && dealerBadge(),
      onlineLight(table, player),
    ],
    flags: { out: player.out, loser: round.result?.loser === player.id, winner: winner === player.id },
  };
}

/** @param {SpoonsTable} table */
export function scoreboard(table) {
  const view = dealtView(table);
  const present = view.players.filter((player) => !player.left);
  const winners = table.records.standings()?.players ?? [];
  const tiles = present.map((player) => {
    const { face, flags } = tile(table, player);
    const wins = winners.find(({ id }) => id === player.id)?.wins;
    const props = { key: player.id, class: flags, 'data-anchor': player.id };
    return h('li.tile', props, face, wins ? h('span.wins', `★ ${count(wins, 'win')}`) : null);
  });
  return h(
    'div.console.scoreboard',
    heading(stoppage(view) ?? [layoutText(view), 'Four of a kind? Grab a spoon!']),
    h('ol.tiles', { class: { crowded: present.length > 6 }, tabindex: 0, 'aria-label': 'Players' }, tiles),
    h('div.steps', sideline(table), view.status === 'finished' && readyButton(table), takeOverButton(table)),
  );
}
