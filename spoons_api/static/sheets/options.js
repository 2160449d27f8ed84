// The options sheet. A preset is sent by name, so what it sets is known only to the server.

import { savedOptions, saveOptions } from '../storage.js';
import { h } from '../ui/dom.js';
import { openSheet, redraw } from '../ui/shell.js';
import { LEVELS, select, textField } from '../ui/widgets.js';

const PRESETS = {
  classic: ['Classic', 'Cards come to your hand by themselves. A false grab costs a letter.'],
  party: ['Party', 'Pick up by hand and drag your spoon. Passing stops when the first one goes.'],
  family: ['Family', 'Pick up by hand. Spoons go silently, and a false grab costs only a second.'],
};
const WORDS = [
  ['SPOONS', 'S-P-O-O-N-S'],
  ['PIG', 'P-I-G'],
  ['DONKEY', 'D-O-N-K-E-Y'],
  ['X', 'Sudden death'],
];
const OWN_WORD = [null, 'Your own word'];
const AS_PRESET = [undefined, 'As the preset'];
const seconds = (...values) => values.map((value) => [value * 1000, `${value} s`]);

// Each is an option's name, its label and its choices.
const SPOONS = [
  [
    'peek',
    'Peek',
    [
      [false, 'Off'],
      [true, 'Spoons covered'],
    ],
  ],
  [
    'late_join',
    'Late arrivals',
    [
      [true, 'Dealt in'],
      [false, 'Wait'],
    ],
  ],
];
const HOUSE_RULES = [
  ['pickup', 'Picking up', [AS_PRESET, ['auto', 'Automatic'], ['manual', 'By hand']]],
  ['pile_order', 'Next card', [AS_PRESET, ['oldest', 'Oldest first'], ['newest', 'Newest first']]],
  ['passing_stops', 'After the first spoon', [AS_PRESET, [false, 'Keep passing'], [true, 'Passing stops']]],
  ['false_grab', 'A false grab costs', [AS_PRESET, ['letter', 'A letter'], ['fumble', 'A second']]],
  ['alert', 'The first spoon is', [AS_PRESET, ['loud', 'Loud'], ['silent', 'Silent']]],
  ['grab_gesture', 'To grab', [AS_PRESET, ['tap', 'Tap'], ['drag', 'Drag']]],
  ['decks', 'Decks', [AS_PRESET, [null, 'As needed'], [1, 'One'], [2, 'Two']]],
];
const SPIT = [
  [
    'wrap',
    'Ace on king',
    [
      [true, 'Allowed'],
      [false, 'Not allowed'],
    ],
  ],
  ['spit_ms', 'Count before a spit', seconds(0.5, 1, 1.5, 3)],
  [
    'max_rounds',
    'Length',
    [
      [null, 'To the last card'],
      [1, '1 round'],
      [3, '3 rounds'],
      [5, '5 rounds'],
      [10, '10 rounds'],
    ],
  ],
];
const PACE = [
  ['next_round_ms', 'Between rounds', seconds(1, 3, 6, 10, 30)],
  ['idle_ms', 'Stand-in after', [...seconds(10, 20, 60), [0, 'Never']]],
];

function change(changes) {
  saveOptions(changes);
  redraw();
}

const changeIn = (group, name, value) => change({ [group]: { ...savedOptions()[group], [name]: value } });

function selects(group, rows) {
  const saved = savedOptions()[group];
  return rows.map(([name, label, choices]) =>
    select(label, choices, saved[name], (value) => changeIn(group, name, value)),
  );
}

const group = (legend, ...fields) => h('fieldset', h('legend', legend), h('div.fields', fields));

/** Shows the options that bear on `mode`, or all of them. */
export function openOptions(mode, closed) {
  let ownWord = !WORDS.some(([word]) => word === savedOptions().spoons.word);

  function chooseWord(word) {
    ownWord = word === null;
    changeIn('spoons', 'word', word ?? savedOptions().spoons.word);
  }

  function typeWord({ target }) {
    if (target.reportValidity()) changeIn('spoons', 'word', target.value.toUpperCase());
  }

  function spoonsGroups() {
    const { preset, spoons } = savedOptions();
    const presets = Object.entries(PRESETS).map(([name, [label]]) => [name, label]);
    const wordProps = { value: spoons.word, pattern: '\\p{L}{1,12}', title: '1 to 12 letters', onchange: typeWord };
    return [
      group(
        'Spoons',
        select('Preset', presets, preset, (chosen) => change({ preset: chosen })),
        select('Out on spelling', [...WORDS, OWN_WORD], ownWord ? null : spoons.word, chooseWord),
        ownWord && h('div.wide', textField('Your word', wordProps)),
        selects('spoons', SPOONS),
        h('p.wide.hint', PRESETS[preset].join('. ')),
        spoons.peek && h('p.wide.hint', 'Under Peek, passing never stops: that would give the spoons away.'),
      ),
      group('House rules', selects('spoons', HOUSE_RULES)),
    ];
  }

  const draw = () => [
    mode !== 'spit' && spoonsGroups(),
    (!mode || mode === 'spit') && group('Spit', selects('spit', SPIT)),
    group(
      'Pace',
      selects('pace', PACE),
      mode && select('New computers', Object.entries(LEVELS), savedOptions().level, (level) => change({ level })),
    ),
  ];
  openSheet({ title: 'Options', closeLabel: 'Done', draw, closed });
}
