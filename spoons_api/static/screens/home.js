// The front page: practise, host or join.

import { openOptions } from '../sheets/options.js';
import { openRules, shortRules } from '../sheets/rules.js';
import { latestSeat, pathOf, savedOptions, savedRecord, saveOptions } from '../storage.js';
import { host, join, practise, roomCode } from '../table/entry.js';
import { h } from '../ui/dom.js';
import { navigate } from '../ui/shell.js';
import { button, cardFace, form, LEVELS, select, spoon, textField } from '../ui/widgets.js';
import { count } from '../ui/words.js';

const COMPUTERS = Array.from({ length: 11 }, (_, index) => [index + 2, String(index + 2)]);

export function emblem() {
  return h(
    'div.emblem',
    spoon(),
    ['9C', '9D', '9S', '9H'].map((card) => cardFace(card)),
    spoon(),
  );
}

function record() {
  const { played, won, fastestMs } = savedRecord();
  const fastest = fastestMs ? ` Quickest reaction: ${fastestMs} ms.` : '';
  return played > 0 && h('p.record', `You have won ${won} of ${count(played, 'game')}.${fastest}`);
}

function practicePanel() {
  const { computers, level } = savedOptions();
  return h(
    'section.panel.pair',
    h('h2.wide', 'Practice'),
    button('Play Spoons', () => practise('screen'), { kind: 'primary' }),
    button('Play Spit', () => practise('spit')),
    select('Computers', COMPUTERS, computers, (chosen) => saveOptions({ computers: chosen })),
    select('Level', Object.entries(LEVELS), level, (chosen) => saveOptions({ level: chosen })),
  );
}

function partyPanel() {
  const codeProps = { name: 'code', autocapitalize: 'characters', spellcheck: 'false', pattern: '.*[A-Za-z].*' };
  return h(
    'section.panel.pair',
    h('h2.wide', 'With friends'),
    button('Host a party', () => host('screen')),
    button('Real spoons', () => host('score')),
    form(
      '.join-row.wide',
      ({ code, name }) => join(roomCode(code), name.trim()),
      textField('Room code', codeProps),
      textField('Your name', { name: 'name', value: savedOptions().name }),
      h('button.plain', 'Join'),
    ),
  );
}

export function homeScreen() {
  function draw() {
    const seat = latestSeat();
    const resumeLabel = seat?.practice ? 'Back to your practice game' : `Back to table ${seat?.code}`;
    return h(
      'div.page.home',
      h('header.hero', emblem(), h('h1', 'Spoons')),
      h(
        'div.ways',
        seat && button(resumeLabel, () => navigate(pathOf(seat)), { kind: 'resume' }),
        practicePanel(),
        partyPanel(),
        h(
          'div.pair',
          button('Options', () => openOptions()),
          button('Full rules', openRules),
        ),
      ),
      h(
        'footer',
        shortRules('spoons', savedOptions().spoons.word),
        record(),
        h('a', { href: '/docs' }, 'Build on the API'),
      ),
    );
  }
  return { draw };
}
