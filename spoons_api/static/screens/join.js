// Where a QR code or a shared link leads.

import { savedOptions } from '../storage.js';
import { join, reclaim } from '../table/entry.js';
import { h } from '../ui/dom.js';
import { navigate } from '../ui/shell.js';
import { button, form, textField } from '../ui/widgets.js';
import { emblem } from './home.js';

export function joinScreen(code) {
  const draw = () =>
    h(
      'div.page.narrow',
      emblem(),
      h('h1', 'Join table ', h('span.room-code', code)),
      form(
        '.panel.stack',
        ({ name }) => join(code, name.trim()),
        textField('Your name', { name: 'name', value: savedOptions().name, enterkeyhint: 'go' }),
        h('button.primary', 'Join'),
      ),
      h(
        'div.pair',
        button('Just watch', () => navigate(`/join/${code}#watch`)),
        button('Front page', () => navigate('/')),
      ),
      h(
        'details',
        h('summary', 'Moving your seat to this device?'),
        form(
          '.stack',
          ({ token }) => reclaim(code, token.replace(/\s/g, '')),
          textField('Seat key, from the host', { name: 'token', autocapitalize: 'none', pattern: '[ -~]+' }),
          h('button.plain', 'Take my seat'),
        ),
      ),
    );
  return { draw };
}
