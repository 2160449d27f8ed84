import { useState } from 'react';
import { createClient } from 'spoons-api-client';
import { useTable } from 'spoons-api-client/react';
import { Hand } from './Hand';
import { type Seat, server } from './server';

export function Table({ seat, onLeave }: { seat: Seat; onLeave: () => void }) {
  const { table, token } = seat;
  const { view, presence, status, error, trouble, unanswered, move } = useTable({ server, table, token });
  const [refused, setRefused] = useState('');
  const host = seat.hostToken ? createClient({ server, token: seat.hostToken }) : null;

  function attempt(action: Promise<unknown>) {
    setRefused('');
    action.catch((refusal: Error) => setRefused(refusal.message));
  }

  function leave() {
    const me = view?.you?.player;
    if (me && !error) attempt(createClient({ server, token }).removePlayer(table, me));
    onLeave();
  }

  if (error || view?.game !== 'spoons') {
    return (
      <>
        <p role="status">
          {error?.message ?? (view ? 'This page plays only Spoons.' : (trouble?.message ?? 'Connecting…'))}
        </p>
        <button onClick={leave}>Leave</button>
      </>
    );
  }

  const { id, players, round, you } = view;
  const nameOf = (player: string | null) => players.find((other) => other.id === player)?.name ?? 'Nobody';
  return (
    <>
      <h1>{round ? `Round ${round.in_game}` : `Room ${id}`}</h1>
      <ul>
        {players.map((player) => (
          <li key={player.id}>
            <bdi>{player.name}</bdi> {player.id === you?.player && '(you)'} <b>{player.letters}</b>
            {presence?.players[player.id]?.online === false && <i> offline</i>}
          </li>
        ))}
      </ul>
      <p role="status">
        {status === 'offline' && `Reconnecting… ${trouble?.message ?? ''} `}
        {round?.result && `${nameOf(round.result.loser)} takes a letter. `}
        {view.status === 'finished' && `${nameOf(view.winner)} wins.`}
        {view.status === 'lobby' && !host && 'Waiting for the host to start.'}
      </p>
      {round && !round.result && you && (
        <Hand you={you} round={round} unanswered={unanswered} play={(chosen) => attempt(move(chosen.type, chosen))} />
      )}
      {host && view.status === 'lobby' && (
        <>
          <button onClick={() => attempt(host.addPlayer(id, { bot: 'easy' }))}>Add a computer</button>
          <button onClick={() => attempt(host.startGame(id))}>Start</button>
        </>
      )}
      {host && view.status === 'finished' && <button onClick={() => attempt(host.rematch(id))}>Play again</button>}
      <p role="alert">{refused}</p>
      <button onClick={leave}>Leave</button>
    </>
  );
}
