import { Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { deal, draw, pass, view } from './rules.mjs';

function shuffle(cards) {
  for (let i = cards.length - 1; i > 0; i--) {
    const j = Math.floor(Math.random() * (i + 1));
    [cards[i], cards[j]] = [cards[j], cards[i]];
  }
  return cards;
}

export class Spoons extends Room {
  maxClients = 4;
  patchRate = 1000; // No schema state to patch; null would start a 60 Hz clock per room instead.
  game = deal(shuffle);
  seated = 0;

  onCreate() {
    this.onMessage('draw', (client) => this.moved(client, draw(this.game, client.userData.seat, shuffle), 'draw'));
    this.onMessage('pass', (client, card) => this.moved(client, pass(this.game, client.userData.seat, card), 'pass', card));
  }

  onJoin(client) {
    client.userData = { seat: this.seated++ };
    this.tell(client);
  }

  moved(mover, ok) {
    this.tell(mover, ok);
    if (ok) for (const client of this.clients) if (client !== mover) this.tell(client);
  }

  tell(client, ack = null) {
    client.send('view', [view(this.game, client.userData.seat), ack]);
  }
}

export async function serve(room, port) {
  const server = new Server({ transport: new WebSocketTransport(), greet: false });
  server.define('spoons', room);
  await server.listen(Number(port), '127.0.0.1');
}
