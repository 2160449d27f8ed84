// Picks the screen for the address: `/`, or `/join/CODE` with `#host`, `#watch` or neither.

import { homeScreen } from './screens/home.js';
import { joinScreen } from './screens/join.js';
import { tableScreen } from './screens/table.js';
import { seatAt } from './storage.js';
import { roomCode } from './table/entry.js';
import { showScreen } from './ui/shell.js';

function screenForAddress() {
  const [, section, typed = ''] = location.pathname.split('/');
  const code = roomCode(typed.replaceAll('%20', ''));
  if (section !== 'join' || !code) return homeScreen();
  if (location.hash === '#watch') return tableScreen({ code });
  const seat = seatAt(`/join/${code}${location.hash === '#host' ? '#host' : ''}`);
  return seat ? tableScreen(seat) : joinScreen(code);
}

addEventListener('popstate', () => showScreen(screenForAddress()));
showScreen(screenForAddress());
