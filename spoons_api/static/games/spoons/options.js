// The form for Spoons' options. Choosing a preset only sets the house rules: the preset's name is never sent.

import { group, selects } from '../../sheets/options.js';
import { h } from '../../ui/dom.js';
import { objection, select, textField } from '../../ui/widgets.js';
import { PRESETS as PRESETS_BY_GAME } from '../presets.js';

/** @import { Choices, OptionRow, Options } from '../../types.js' */

const PRESETS = PRESETS_BY_GAME.spoons;
/** @type {Choices<string>} */
const PRESET_NAMES = Object.keys(PRESETS).map((name) => [name, name[0].toUpperCase() + name.slice(1)]);
/** @type {Choices} */
const WORDS = [
  ['SPOONS', 'S-P-O-O-N-S'],
  ['PIG', 'P-I-G'],
  ['DONKEY', 'D-O-N-K-E-Y'],
  ['X', 'Sudden death'],
];
const LONGEST_WORD = 12;

/** @type {Options} */
export const PIG = { stock: false, word: 'PIG', ends: 'first_out' };
/** @type {Record<string, Options>} */
const GAMES = { Spoons: { stock: true, word: 'SPOONS', ends: 'last_in' }, Pig: PIG };

/** @type {OptionRow[]} */
const GAME_RULES = [
  [
    'ends',
    'The game ends with',
    [
      ['last_in', 'Last one in'],
      ['first_out', 'First one out'],
    ],
  ],
  [
    'next_dealer',
    'The next dealer is',
    [
      ['left', 'On the left'],
      ['loser', 'The loser'],
    ],
  ],
];
/** @type {OptionRow} */
const STOCK = [
  'stock',
  'Stock',
  [
    [true, 'Draw from it'],
    [false, 'None (Pig)'],
  ],
];

/** @type {OptionRow} */
const LATE_JOIN = [
  'late_join',
  'Late arrivals',
  [
    [true, 'Dealt in'],
    [false, 'Wait'],
  ],
];
/** @type {OptionRow} */
const PEEK = [
  'peek',
  'Peek',
  [
    [false, 'Off'],
    [true, 'Spoons covered'],
  ],
];
/** @type {OptionRow[]} */
const CARD_RULES = [
  [
    'pickup',
    'Picking up',
    [
      ['auto', 'Automatic'],
      ['manual', 'By hand'],
    ],
  ],
  [
    'pile_order',
    'Next card',
    [
      ['oldest', 'Oldest first'],
      ['newest', 'Newest first'],
    ],
  ],
  [
    'decks',
    'Decks',
    [
      [null, 'As needed'],
      [1, 'One'],
      [2, 'Two'],
    ],
  ],
];
/** @type {OptionRow} */
const PASSING = [
  'passing_stops',
  'After the first spoon',
  [
    [false, 'Keep passing'],
    [true, 'Passing stops'],
  ],
];
/** @type {OptionRow[]} */
const GRAB_RULES = [
  [
    'false_grab',
    'A false grab costs',
    [
      ['letter', 'A letter'],
      ['fumble', 'A second'],
    ],
  ],
  [
    'alert',
    'The first spoon is',
    [
      ['loud', 'Loud'],
      ['silent', 'Silent'],
    ],
  ],
  [
    'grab_gesture',
    'To grab',
    [
      ['tap', 'Tap'],
      ['drag', 'Drag'],
    ],
  ],
];

/**
 * Returns the default options. Preferences that version 1 saved name a preset, which is applied on top.
 * @param {Record<string, unknown>} saved
 */
export const defaults = (saved) => ({
  word: 'SPOONS',
  peek: false,
  late_join: true,
  stock: true,
  ends: 'last_in',
  next_dealer: 'left',
  ...PRESETS.classic,
  ...PRESETS[String(saved.preset)],
});

/**
 * Turns off conflicting options: Peek with real spoons, and `passing_stops` with Peek, where it would reveal a grab.
 * @param {Options} options
 */
export function reconcile(options) {
  const peek = options.peek && options.spoons !== 'table';
  return { ...options, peek, passing_stops: options.passing_stops && !peek };
}

/** @param {Options} options */
function description({ stock, pickup, grab_gesture: gesture, passing_stops: stops, alert, false_grab: cost, peek }) {
  const picking = pickup === 'auto' ? 'Cards come to your hand by themselves.' : 'Pick up by hand.';
  return [
    stock ? picking : 'There is no stock: each passes one of four, and the cards move together.',
    gesture === 'drag' && 'Drag your spoon.',
    stops && 'Passing stops when the first spoon goes.',
    peek && 'Under Peek, passing never stops: that would give the spoons away.',
    alert === 'silent' && 'Spoons go silently.',
    cost === 'letter' ? 'A false grab costs a letter.' : 'A false grab costs only a second.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** @param {string} word */
function faultIn(word) {
  if (!word) return 'Type a word.';
  if (!/^\p{L}+$/u.test(word)) return 'Use letters alone: no spaces, digits or signs.';
  return [...word].length > LONGEST_WORD ? `Use at most ${LONGEST_WORD} letters.` : null;
}

const asWord = (/** @type {string} */ typed) => typed.trim().toUpperCase().normalize('NFC');

/** @param {(changes: Options) => void} change */
function wordFields(change) {
  /**
   * @type {{ text: string, before: Options[string] } | null} The custom word that is being typed, and the word that was
   *   in force before.
   */
  let own = null;

  function draw(/** @type {Options} */ { word }) {
    const typeOwn = () => (own ??= { text: String(word), before: word });
    if (!WORDS.some(([listed]) => listed === word)) typeOwn();

    /** @param {Options[string]} chosen */
    function choose(chosen) {
      if (chosen) own = null;
      else typeOwn();
      change({ word: chosen ?? word });
    }

    /** @param {{ target: HTMLInputElement }} event */
    function oninput({ target }) {
      const typed = Object.assign(typeOwn(), { text: target.value });
      // Invalid text goes back to the earlier word. Keeping the last valid text would turn MY WORD into MY.
      change({ word: faultIn(asWord(typed.text)) ? typed.before : asWord(typed.text) });
    }

    const fault = own && faultIn(asWord(own.text));
    const created = (/** @type {HTMLElement} */ input) => input.setAttribute('value', String(word));
    return [
      select('Out on spelling', [...WORDS, [null, 'Your own word']], own ? null : word, choose),
      own && h('div.wide', textField('Your word', { created, oninput, 'aria-invalid': Boolean(fault) })),
      objection(fault && `${fault} The word is still ${word}.`),
    ];
  }

  return { draw, stopTyping: () => (own = null) };
}

/**
 * Returns the name of the set whose options are all in force, or ''.
 * @type {(sets: Record<string, Options>, options: Options) => string}
 */
const nameIn = (sets, options) =>
  Object.keys(sets).find((name) => Object.entries(sets[name]).every(([key, value]) => options[key] === value)) ?? '';

/** @param {(changes: Options) => void} change */
export function optionFields(change) {
  const word = wordFields(change);

  /** @param {Options} options */
  function gameField(options) {
    const chosen = nameIn(GAMES, options);
    /** @type {Choices<string>} */
    const choices = Object.keys(GAMES).map((name) => [name, name]);
    return select('Play it as', chosen ? choices : [...choices, ['', 'Your own game']], chosen, (name) => {
      word.stopTyping();
      change(GAMES[name] ?? {});
    });
  }

  /** @param {Options} options */
  function presetFields(options) {
    const preset = nameIn(PRESETS, options);
    /** @type {Choices<string>} */
    const choices = preset ? PRESET_NAMES : [...PRESET_NAMES, ['', 'Your own rules']];
    return [
      select('Preset', choices, preset, (name) => change(PRESETS[name] ?? {})),
      h('p.wide.hint', description(options)),
    ];
  }

  return (/** @type {Options} */ options) => {
    const grabbing = options.spoons !== 'table';
    const cardRules = options.stock ? [STOCK, ...CARD_RULES] : [STOCK];
    const houseRules = grabbing ? [...cardRules, ...(options.peek ? [] : [PASSING]), ...GRAB_RULES] : cardRules;
    return [
      group(
        'Spoons',
        gameField(options),
        word.draw(options),
        selects([...GAME_RULES, ...(grabbing ? [PEEK] : []), LATE_JOIN], options, change),
      ),
      options.cards !== 'table' &&
        group('House rules', grabbing && presetFields(options), selects(houseRules, options, change)),
    ];
  };
}
