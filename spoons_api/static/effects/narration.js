// Puts events into words: as a visible notice where nothing else shows the event, and otherwise for screen readers.

import { does, is, nameOf, whom } from '../ui/names.js';
import { announce, notify } from '../ui/shell.js';
import { sentences, winnerText } from '../ui/words.js';

/** @import { TableEvent } from 'spoons-api-client' */
/** @import { Table } from '../table/table.js' */

/**
 * @param {TableEvent} event
 * @param {Table} table
 */
function notice(event, { view }) {
  switch (event.type) {
    case 'fumbled':
      return 'Too early! You fumble for a second.';
    case 'table_retired':
      return 'This table has reached its limit of moves, so play has ended. Its scores stay. Open a new table.';
    case 'host_claimed':
      return `${does(view, event.player, 'take')} over as host.`;
    case 'token_replaced':
      return event.player !== view.you?.player && `${nameOf(view, event.player)}’s seat has moved to another device.`;
  }
}

/**
 * @param {TableEvent} event
 * @param {Table} table
 */
function news(event, { view, game }) {
  switch (event.type) {
    case 'player_joined':
      return `${does(view, event.player, 'join')}.`;
    case 'player_left':
      return `${nameOf(view, event.player)} left.`;
    case 'player_out':
      return `${is(view, event.player)} out.`;
    case 'player_away':
      return `A computer is playing for ${whom(view, event.player)}.`;
    case 'said':
      return `${nameOf(view, event.player)}: ${event.text}`;
    case 'game_paused':
      return 'Paused.';
    case 'pause_called_off':
      return 'The pause is called off.';
    case 'game_resumed':
      return 'Resumed.';
    case 'round_ended':
      return view.round && sentences(...game.resultText(view, event.result));
    case 'game_over':
      return winnerText(view);
    default:
      return game.news(event, view);
  }
}

/**
 * @param {TableEvent} event
 * @param {Table} table
 */
export function narrate(event, table) {
  const [shown, plain, urgent] = [notice(event, table), news(event, table), table.game.urgentNews(event, table.view)];
  if (shown) notify(shown);
  if (plain) announce(plain);
  if (urgent) announce(urgent, { urgent: true });
}
