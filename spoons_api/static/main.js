// Lists the games, and picks the screen for the address: `/`, or `/join/CODE` alone or with `#host`, `#watch`,
// `#move=…` or `#token=…`.

import { currentAddress } from './addresses.js';
import { games } from './catalog.js';
import { emulateDialog } from './compat/dialog.js';
import { emulateFlexGap } from './compat/flex-gap.js';
import { spit } from './games/spit/index.js';
import { spoons } from './games/spoons/index.js';
import { handoverScreen } from './screens/handover.js';
import { homeScreen } from './screens/home.js';
import { joinScreen } from './screens/join.js';
import { moveScreen } from './screens/move.js';
import { tableScreen } from './screens/table.js';
import { playersSeatAt, seatAt } from './storage.js';
import { byId } from './ui/dom.js';
import { followAddress } from './ui/shell.js';
import { guardAgainstSecondTaps } from './ui/taps.js';
import { followTextSize } from './ui/text-size.js';

function screenForAddress() {
  const { code, fragment } = currentAddress();
  if (!code) return homeScreen();
  if (fragment === 'watch') return tableScreen({ code });
  if (fragment.startsWith('move=')) return moveScreen(code, fragment.slice('move='.length));
  if (fragment.startsWith('token=')) return handoverScreen(code, fragment.slice('token='.length));
  const seat = (fragment === 'host' ? seatAt(code, true) : null) ?? playersSeatAt(code);
  return seat ? tableScreen(seat) : joinScreen(code);
}

// Make the icon's link absolute, or the browser would resolve it again after each change of address.
const icon = /** @type {HTMLLinkElement} */ (document.querySelector('link[rel=icon]'));
icon.setAttribute('href', icon.href);

// Do not start in a browser that is too old, which could take a seat or use up a transfer link, and then fail.
if (byId('too-old').hidden) {
  games.push(spoons, spit);
  emulateDialog(byId('sheet'));
  emulateFlexGap();
  followTextSize();
  guardAgainstSecondTaps();
  followAddress(screenForAddress);
}
