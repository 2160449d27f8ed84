// Tells a screen reader what a sighted player would notice. Other players' passes would drown the rest.

import { announce } from '../ui/shell.js';
import { cardName, count, does, fourOf, nameOf, resultText, winnerText } from '../ui/words.js';

function playable({ you, round }) {
  const slots = [...new Set(you?.plays?.map(({ slot }) => slot))];
  return slots.length && round.phase === 'playing' ? ` You can play slot ${slots.join(' or ')}.` : '';
}

function urgentNews(event, view) {
  const four = view.you?.four_of_a_kind;
  switch (event.type) {
    case 'spoon_taken':
      return `${does(view, event.player, 'take')} a spoon.`;
    case 'peek_started':
      return event.spoons.holders.length ? 'A spoon has gone!' : `${count(event.spoons.left, 'spoon')}, all there.`;
    case 'slap_opened':
      return 'Slap!';
    case 'card_drawn':
    case 'round_dealt':
      return (event.card || event.hand) && four && `${fourOf(four)}.`;
  }
}

function news(event, view) {
  const name = nameOf(view, event.player);
  switch (event.type) {
    case 'player_joined':
      return `${name} joined.`;
    case 'player_left':
      return `${name} left.`;
    case 'player_out':
      return `${name} is out.`;
    case 'player_away':
      return `A computer is playing for ${name}.`;
    case 'game_paused':
      return 'Paused.';
    case 'game_resumed':
      return 'Resumed.';
    case 'round_dealt': {
      const dealer = event.dealer ? ` ${does(view, event.dealer, 'deal')}.` : '';
      return `Round ${event.round}.${dealer}${event.hand?.length ? ` You hold ${event.hand.map(cardName).join(', ')}.` : ''}`;
    }
    case 'card_drawn':
      return event.card && cardName(event.card);
    case 'card_passed':
      return (
        event.to &&
        event.to === view.you?.player &&
        event.waiting === 1 &&
        view.you.can.includes('draw') &&
        'A card waits.'
      );
    case 'card_played':
      return `${cardName(event.card)} played.${playable(view)}`;
    case 'card_slid':
      return event.player === view.you?.player && `Slid to slot ${event.to}.${playable(view)}`;
    case 'cards_spat':
      return `Spit: ${Object.values(event.cards).map(cardName).join(' and ')}.${playable(view)}`;
    case 'peek_ready':
      return 'You may peek.';
    case 'round_ended':
    case 'result_corrected':
      return `${resultText(view, event.result).join('. ')}.`;
    case 'game_over':
      return winnerText(view);
  }
}

export function narrate(event, view) {
  const [plain, urgent] = [news(event, view), urgentNews(event, view)];
  if (plain) announce(plain);
  if (urgent) announce(urgent, { urgent: true });
}
