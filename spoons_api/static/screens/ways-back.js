// The front page's list of the tables that this browser is at.

import { savedSeats } from '../storage.js';
import { giveUpSeat, takeSeat } from '../table/entry.js';
import { h, verbatim } from '../ui/dom.js';
import { redraw } from '../ui/shell.js';
import { button, confirmFirst } from '../ui/widgets.js';
import { count, sentences } from '../ui/words.js';

/** @import { Seat } from '../types.js' */

const IN_VIEW = 2;

/** @param {Seat} seat */
function askToRemove(seat) {
  function remove() {
    giveUpSeat(seat);
    redraw();
  }
  if (seat.practice) return remove();
  const consequence = sentences(
    seat.hostToken && 'This device stops being its host, for good. The table stays open',
    seat.token && 'You give up your seat, and forfeit a game that you are still in',
  );
  confirmFirst(`Leave table ${verbatim(seat.code)}?`, consequence, 'Leave', remove);
}

/** @param {Seat} seat */
function wayBack(seat) {
  const place = seat.practice ? 'your practice game' : `table ${verbatim(seat.code)}`;
  const role = !seat.practice && (seat.hostToken ? 'host' : seat.name && verbatim(seat.name));
  const when =
    seat.seenAt && new Date(seat.seenAt).toLocaleString([], { weekday: 'short', hour: 'numeric', minute: '2-digit' });
  const about = h('small', [seat.about, role, when].filter(Boolean).join(' · '));
  const removal = seat.practice ? 'Remove this practice game' : `Leave table ${seat.code}`;
  return h(
    'div.way-back',
    { key: seat.token ?? seat.hostToken },
    button([`Back to ${place}`, about], () => takeSeat(seat), { kind: 'resume' }),
    button('✕', () => askToRemove(seat), { kind: 'quiet', 'aria-label': removal }),
  );
}

/** Draws the saved tables, latest first. Two are shown, at most one of them practice, and the rest are folded away. */
export function waysBack() {
  const seats = savedSeats();
  const latestPractice = seats.find(({ practice }) => practice);
  const inView = seats.filter((seat) => !seat.practice || seat === latestPractice).slice(0, IN_VIEW);
  const older = seats.filter((seat) => !inView.includes(seat)).map(wayBack);
  return [
    inView.map(wayBack),
    older.length > 0 && h('details', h('summary', count(older.length, 'more table')), h('div.ways', older)),
  ];
}
