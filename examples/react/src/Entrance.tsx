import { useState } from 'react';
import { createClient } from 'spoons-api-client';
import { type Seat, server } from './server';

const api = createClient({ server });

async function enter(name: string, code: string): Promise<Seat> {
  if (code.trim()) {
    const { table, token } = await api.addPlayer(code, { name });
    return { table: table.id, token };
  }
  const { table, token, host_token } = await api.openTable({ name, options: { word: 'PIG' } });
  return { table: table.id, token, hostToken: host_token };
}

export function Entrance({ onSeated }: { onSeated: (seat: Seat) => void }) {
  const [name, setName] = useState('');
  const [code, setCode] = useState('');
  const [busy, setBusy] = useState(false);
  const [trouble, setTrouble] = useState('');

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        setBusy(true);
        enter(name, code).then(onSeated, (error: Error) => {
          setTrouble(error.message);
          setBusy(false);
        });
      }}
    >
      <h1>Spoons</h1>
      <label>
        Your name <input required value={name} onChange={(event) => setName(event.target.value)} />
      </label>
      <label>
        Room code, to join a table <input value={code} onChange={(event) => setCode(event.target.value)} />
      </label>
      <button disabled={busy}>{code.trim() ? 'Join' : 'Open a table'}</button>
      <p role="alert">{trouble}</p>
    </form>
  );
}
