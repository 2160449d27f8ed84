// How programs use a copy of connection.d.ts. Compiled, and never run.

import { ApiError, connect, request, type Connection, type ConnectOptions } from './connection.js';

interface MyView {
  seq: number;
}
type MyEvent = { type: 'game_over'; winner: string };

export async function follow(server: string, anyMove: string): Promise<Connection> {
  const { table } = await request<{ table: { id: string } }>('POST', `${server}/v1/tables`, { body: {} });
  const options: ConnectOptions<MyView, MyEvent> = {
    server,
    table: table.id,
    onUpdate: (view, events) => console.log(view.seq, events[0]?.winner),
    onStatus: (status, error) => console.log(status === 'closed' && error instanceof ApiError && error.problem.detail),
  };
  const connection = connect<MyView, MyEvent>(options);
  console.log((await connection.move(anyMove, { anything: 1 })).toUpperCase());
  return connection;
}
