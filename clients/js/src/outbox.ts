import { ApiError, type Fault } from './errors.js';
import { OF_NO_ROUND, PRESSES, RACE_PHASES } from './generated/races.js';
import type { Outgoing } from './link.js';
import type { AnyMove } from './options.js';
import { newKey } from './retries.js';
import type { View } from './types.js';

const BEFORE_ANY_ROUND = 0;

/** Whether a chat message was refused by the rate limit. It is not retried, since it would be stale when it arrived. */
export function isChatLimit({ frame }: Outgoing, problem: Fault): boolean {
  return frame.type === 'say' && problem.status === 429;
}

/** Whether this is a press (a grab or a slap) made before the first view. It is held until its round is known. */
export function lacksRound({ frame }: Outgoing): boolean {
  return PRESSES.includes(frame.type) && frame.round === undefined;
}

/** Creates the list of moves and chat messages that have no answer yet, whether or not they have been sent. */
export function createOutbox(onUnanswered: (moves: readonly AnyMove[]) => void) {
  const waiting = new Map<Outgoing, AnyMove>();
  let lastId = 0;
  let round: number | undefined;
  let roundOfPress: number | undefined;
  let raceShownAt: number | undefined;

  function frameFor(move: AnyMove): Outgoing['frame'] {
    const { key = newKey() } = move as { key?: string };
    const frame: Outgoing['frame'] = { ...move, key, id: ++lastId };
    if (!OF_NO_ROUND.includes(move.type)) frame.round ??= PRESSES.includes(move.type) ? roundOfPress : round;
    if (PRESSES.includes(move.type) && raceShownAt !== undefined) {
      frame.reaction_ms ??= Math.round(performance.now() - raceShownAt);
    }
    return frame;
  }

  function announce({ type }: AnyMove) {
    if (type !== 'say') onUnanswered(Object.freeze([...waiting.values()].filter((move) => move.type !== 'say')));
  }

  return {
    all: () => [...waiting.keys()],

    /**
     * Notes the round that the player is shown, and when a race began, for the next move's `round` and `reaction_ms`.
     */
    see(view: View) {
      const racing = view.round !== null && 'phase' in view.round && RACE_PHASES.includes(view.round.phase);
      if (!racing || view.round?.number !== round) raceShownAt = undefined;
      if (racing) raceShownAt ??= performance.now();
      round = view.round?.number;
      roundOfPress = round ?? BEFORE_ANY_ROUND;
      for (const { frame } of [...waiting.keys()].filter(lacksRound)) frame.round = roundOfPress;
    },

    add(move: AnyMove, send: (outgoing: Outgoing) => void): Promise<string> {
      return new Promise((resolve, reject) => {
        const outgoing: Outgoing = {
          frame: frameFor(move),
          resolve: (result) => settle(() => resolve(result)),
          reject: (problem) => settle(() => reject(new ApiError(problem))),
        };
        function settle(answer: () => void) {
          if (!waiting.delete(outgoing)) return;
          answer();
          announce(move);
        }
        JSON.stringify(move); // Throws now if the move cannot be serialised, and not at every reconnect.
        waiting.set(outgoing, move);
        send(outgoing);
        announce(move);
      });
    },
  };
}
