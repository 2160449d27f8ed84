import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { Entrance } from './Entrance';
import type { Seat } from './server';
import { Table } from './Table';

function App() {
  // Kept for this tab, so that a reload returns to the seat and another tab is another player.
  const [seat, setSeat] = useState(() => JSON.parse(sessionStorage.getItem('seat') ?? 'null') as Seat | null);

  function sit(next: Seat | null) {
    sessionStorage.setItem('seat', JSON.stringify(next));
    setSeat(next);
  }

  return seat ? <Table seat={seat} onLeave={() => sit(null)} /> : <Entrance onSeated={sit} />;
}

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
