// The tray for sending emoji. It opens in the top bar, so that it covers no card.

import { h } from '../ui/dom.js';
import { redraw } from '../ui/shell.js';
import { button } from '../ui/widgets.js';

/** @import { Table } from './table.js' */

const EMOJI = ['👍', '😂', '😱', '😈', '👏', '🔥'];

/** @param {Table} table */
export function emojiTray(table) {
  let isOpen = false;

  function toggle() {
    isOpen = !isOpen;
    redraw();
  }

  /** @param {string} emoji */
  function say(emoji) {
    table.say(emoji);
    toggle();
  }

  const offered = () => Boolean(table.me) && table.view.room.chat !== 'off';
  return {
    opener: () => offered() && button('🙂', toggle, { kind: 'quiet', 'aria-label': 'Send an emoji' }),
    /** Draws the tray, which replaces the top bar. Returns null while it is closed. */
    draw: () =>
      isOpen && offered()
        ? h(
            'header.bar.emoji',
            EMOJI.map((emoji) => button(emoji, () => say(emoji), { kind: 'quiet' })),
            button('✕', toggle, { kind: 'quiet', 'aria-label': 'Close' }),
          )
        : null,
  };
}
