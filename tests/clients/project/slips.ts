// Compiled, and never run. Each line after a @ts-expect-error must fail to compile.

import { ApiError, connect, createClient, request } from 'spoons-api-client';
import type { components, Move, Player, SpitRound, TableEvent, View } from 'spoons-api-client';
import { useTable } from 'spoons-api-client/react';

const server = 'http://127.0.0.1:8000';
const is = <Type>(value: Type) => value;

export function views(view: View) {
  is<Player[]>(view.players);
  is<components['schemas']['View']>(view);
  // @ts-expect-error Only a round of Spoons has a dealer.
  is(view.round?.dealer);
  // @ts-expect-error There is no such move.
  view.you?.can.includes('pas');
  is<string[] | undefined>(view.you?.hand);
  // @ts-expect-error Only Spoons has hands.
  if (view.you) is<string[]>(view.you.hand);
  // @ts-expect-error A spectator has no `you`.
  is(view.you.hand);
  if (view.game === 'spoons') {
    is<string | undefined>(view.round?.dealer);
    is<string>(view.options.word);
    if (view.you) is<string[]>(view.you.hand);
    is<string>(view.players[0].letters);
    // @ts-expect-error That is an option of Spit.
    is(view.options.wrap);
  } else is<SpitRound | null>(view.round);
}

export function events(event: TableEvent) {
  if (event.type === 'card_passed') is<number>(event.waiting);
  // @ts-expect-error Only a pass has this field.
  if (event.type === 'spoon_taken') is(event.waiting);
  // @ts-expect-error There is no such event.
  is(event.type === 'card_past');
}

export async function moves(chosen: Move) {
  const connection = connect({ server, table: 'BCDFGH', onUpdate: views });
  await connection.move('draw');
  await connection.move('grab');
  await connection.move('pass', { card: 'KD' });
  await connection.move('slide', { from: 5, to: 1, round: 2 });
  await connection.move(chosen.type, chosen);
  is<(string | false)[]>(connection.unanswered.map((move) => move.type === 'pass' && move.card));
  // @ts-expect-error The field is `online`.
  connect({ server, table: 'BCDFGH', onPresence: ({ host }) => host.connected });
  // @ts-expect-error There is no such move.
  await connection.move('pas', { card: 'KD' });
  // @ts-expect-error A pass needs a card.
  await connection.move('pass');
  // @ts-expect-error The field is `card`.
  await connection.move('pass', { cards: 'KD' });
  // @ts-expect-error A draw takes no card.
  await connection.move('draw', { card: 'KD' });
  // @ts-expect-error A slot is a number.
  await connection.move('play', { slot: '3', centre: 'p1' });
  // @ts-expect-error There is no such result.
  is((await connection.move('grab')) === 'took');
  // @ts-expect-error A hello is not a move.
  is<Move>({ type: 'hello' });
}

export async function calls() {
  const api = createClient({ server });
  const { table } = await api.openTable({ game: 'spit', bots: ['easy'] });
  views(table);
  views(await request<View>('GET', `${server}/v1/tables/${table.id}`));
  (await api.getEvents(table.id, { after: 3 })).events.forEach(events);
  is<string>(await api.getQrCode(table.id));
  // @ts-expect-error There is no such level.
  await api.openTable({ bots: ['eazy'] });
  // @ts-expect-error The field is `name`.
  await api.addPlayer(table.id, { nane: 'Ash' });
  // @ts-expect-error A round is a number.
  await api.getRound(table.id, 'last');
  // @ts-expect-error There is no such chat.
  await api.changeTable(table.id, { room: { chat: 'emojis' } });
  // @ts-expect-error A host's transfer gives no player's token.
  is<string>((await api.redeemTransfer(table.id, { code: 'BCDFGHJK' })).token);
  (await api.findMatch({ name: 'Ash' })).token.trim();
  await api.listTables({ cursor: (await api.listTables()).next });
  // @ts-expect-error A match needs a name.
  await api.findMatch({ game: 'spit' });
  // @ts-expect-error Only the operator lists by status.
  await api.listTables({ status: 'playing' });
  is<number[]>((await api.getStandings(table.id)).players.map(({ wins }) => wins));
  await api.startGame(table.id).catch((error: unknown) => error instanceof ApiError && is<string>(error.code));
}

export function useHand() {
  const { view, move } = useTable({ server, table: null, onEvents: (all) => all.forEach(events) });
  // @ts-expect-error There is no view until the first one comes.
  views(view);
  // @ts-expect-error A pass needs a card.
  return move('pass', {});
}
