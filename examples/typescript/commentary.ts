// Follows a table and puts its events into words, with types generated from openapi.yaml.

import { connect, type Connection } from '../../spoons_api/static/connection.js';
import type { components } from './api.js';

type View = components['schemas']['View'];
type TableEvent = components['schemas']['Event'];

export function describe(event: TableEvent, view: View): string | null {
  const name = (id: string | null) => view.players.find((player) => player.id === id)?.name ?? 'nobody';
  // In each case, `event` has that type's fields and no others.
  switch (event.type) {
    case 'card_passed':
      return `${name(event.player)} passes to ${event.to ? name(event.to) : 'the trash'}`;
    case 'spoon_taken':
      return `${name(event.player)} takes a spoon${event.alert ? '!' : ''}`;
    case 'round_ended':
      return 'loser' in event.result
        ? `${name(event.result.loser)} takes a letter`
        : `${name(event.result.claimed_by)} slapped first`;
    case 'game_over':
      return `${name(event.winner)} wins`;
    default:
      return null; // Later versions of the API may add types.
  }
}

export function follow(server: string, table: string, say: (line: string) => void): Connection {
  return connect<View, TableEvent>({
    server,
    table,
    onUpdate(view, events) {
      for (const event of events) {
        const line = describe(event, view);
        if (line) say(line);
      }
    },
    onStatus: (status, error) => say(error ? error.message : status),
  });
}
