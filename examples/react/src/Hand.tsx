import type { Move, SpoonsRound, You } from 'spoons-api-client';

const SUITS: Record<string, string> = { C: '♣', D: '♦', H: '♥', S: '♠' };

interface Props {
  you: You;
  round: SpoonsRound;
  unanswered: readonly Move[];
  play: (move: Move) => void;
}

export function Hand({ you, round, unanswered, play }: Props) {
  // A tapped card leaves at once. If the pass is refused it leaves `unanswered`, and so the card is back.
  const cards = [...(you.hand ?? [])];
  for (const move of unanswered) {
    if (move.type === 'pass' && cards.includes(move.card)) cards.splice(cards.indexOf(move.card), 1);
  }
  const can = (type: Move['type']) => you.can.includes(type) && !unanswered.some((move) => move.type === type);

  return (
    <>
      <p>
        Spoons left: {round.spoons?.left ?? 'covered'}. {you.grab === 'taken' && 'You have one.'}
      </p>
      <div className="hand">
        {cards.map((card, place) => (
          <button
            key={`${card} ${place}`}
            className={/[DH]$/.test(card) ? 'red' : undefined}
            disabled={!can('pass')}
            onClick={() => play({ type: 'pass', card })}
          >
            {card.slice(0, -1) + SUITS[card.slice(-1)]}
          </button>
        ))}
      </div>
      <button disabled={!can('draw')} onClick={() => play({ type: 'draw' })}>
        Draw
      </button>
      <button disabled={!can('grab')} onClick={() => play({ type: 'grab' })}>
        Grab a spoon
      </button>
    </>
  );
}
