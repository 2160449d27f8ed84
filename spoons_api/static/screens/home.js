// The front page: go back to a table, practise, host or join.

import { joinPage, movePage, ROOT, roomCode, transferIn, watchPage } from '../addresses.js';
import { games } from '../catalog.js';
import { arrive } from '../sheets/arrival.js';
import { openPreferredOptions } from '../sheets/options.js';
import { openSavedGame } from '../sheets/replay.js';
import { gameLength, openRules, shortRules } from '../sheets/rules.js';
import { openStrangers } from '../sheets/strangers.js';
import { prefer, preferences, preferredOptions, savedRecord } from '../storage.js';
import { host, lookAt, practise } from '../table/entry.js';
import { emblem } from '../ui/cards.js';
import { h } from '../ui/dom.js';
import { navigate } from '../ui/history.js';
import { codeOf, Objection } from '../ui/refusals.js';
import { redraw } from '../ui/shell.js';
import { button, form, select, textField } from '../ui/widgets.js';
import { count, LEVELS } from '../ui/words.js';
import { waysBack } from './ways-back.js';

/** @import { Choices, Screen } from '../types.js' */

const TRANSFER_LETTERS = 8;
/** @type {Choices<number>} */
const COMPUTERS = Array.from({ length: 11 }, (_, index) => [index + 2, String(index + 2)]);

function record() {
  const { played, won, fastestMs } = savedRecord();
  if (!played) return null;
  return h(
    'p.record',
    `You have won ${won} of ${count(played, 'game')}.${fastestMs ? ` Quickest reaction: ${fastestMs} ms.` : ''}`,
    h('small.hint', 'A game counts once, when it ends or you are out. Practice counts too.'),
  );
}

function savedGamePicker() {
  /** @param {{ target: HTMLInputElement }} event */
  async function onchange({ target }) {
    if (target.files?.length) await openSavedGame(target.files[0]);
    target.value = '';
  }
  return h('label', 'Watch a saved game', h('input.unseen', { type: 'file', accept: '.json', onchange }));
}

/** @type {typeof prefer} */
const changePreferences = (changes) => {
  prefer(changes);
  redraw();
};

function practicePanel() {
  const { computers, level } = preferences();
  const [game] = games;
  const options = preferredOptions(game);
  return h(
    'section.panel.pair',
    h('h2.wide', 'Practice'),
    h(
      'div.games.wide',
      games.map((one) => [
        button(`Play ${one.title}`, () => practise(one), { kind: one === game ? 'primary' : 'plain' }),
        one.variants?.map((variant) => button(`Play ${variant.title}`, () => practise(one, variant.options))),
      ]),
    ),
    select('Computers', COMPUTERS, computers, (chosen) => changePreferences({ computers: chosen })),
    select('Level', LEVELS, level, (chosen) => changePreferences({ level: chosen })),
    gameLength(game, options, computers + 1, (changes) =>
      changePreferences({ [game.name]: { ...options, ...changes } }),
    ),
  );
}

/** @param {Record<string, string>} fields */
async function enter({ code: typed, name, watch }) {
  const code = roomCode(typed);
  if (!code) throw new Objection('Type the room code from the host’s screen, or paste the link.');
  const transfer = transferIn(typed);
  if (transfer) return navigate(movePage(code) + transfer);
  if (code.length === TRANSFER_LETTERS) {
    throw new Objection('A room code has six letters. To move here with eight, open the address shown under them.');
  }
  if (watch || (!name && typed.endsWith('#watch'))) return navigate(watchPage((await lookAt(code)).id));
  if (!name) throw new Objection('Type your name to join, or choose Watch.');
  try {
    await arrive(code, name);
  } catch (error) {
    if (codeOf(error) !== 'table_full' && codeOf(error) !== 'already_started') throw error;
    // The joining page explains the refusal, and offers to join for the next game or to watch.
    prefer({ name });
    navigate(joinPage(code));
  }
}

/** @returns {Screen} */
export function homeScreen() {
  const joinForm = form(enter);
  const { name } = preferences();
  const friendsPanel = () =>
    h(
      'section.panel.pair',
      h('h2.wide', 'With friends'),
      games.map((game) => game.modes.map((mode) => mode.hostLabel && button(mode.hostLabel, () => host(game, mode)))),
      button('Play with others', openStrangers, { kind: 'plain.wide' }),
      joinForm(
        '.pair.wide',
        textField('Room code', { name: 'code', autocapitalize: 'characters', spellcheck: 'false' }),
        textField('Your name', { name: 'name', value: name }),
        h('button.plain', 'Join'),
        h('button.plain', { name: 'watch', value: 'yes' }, 'Watch'),
      ),
    );
  const draw = () =>
    h(
      'div.page.home',
      h('header.hero', emblem(), h('h1', { translate: 'no' }, document.title)),
      h(
        'div.ways',
        waysBack(),
        practicePanel(),
        friendsPanel(),
        h(
          'div.pair',
          button('Options', () => openPreferredOptions(games)),
          button('Full rules', openRules),
        ),
      ),
      h(
        'footer',
        shortRules(games[0], preferredOptions(games[0])),
        record(),
        h('p.links', savedGamePicker(), h('a', { href: `${ROOT}docs` }, 'Build on the API')),
      ),
    );
  return { draw };
}
