const FIRST_RETRY_MS = 250;
export const LONGEST_RETRY_MS = 5000;
export const SILENCE_MS = 12_000; // Two missed heartbeats.

export function isPassing(status: number | undefined): boolean {
  return status === 429 || status === 502 || status === 503 || status === 504;
}

// Returns a random idempotency key. `Math.random` will not do, since whoever guesses a join's key gets its token.
// `crypto.randomUUID` is missing on plain http, which is how phones reach `spoons serve --lan`.
export function newKey(): string {
  if (typeof crypto === 'undefined' || !crypto.getRandomValues) {
    throw new TypeError(
      'spoons-api-client needs `crypto.getRandomValues`. In React Native, install react-native-get-random-values, ' +
        "and put `import 'react-native-get-random-values'` first in your app.",
    );
  }
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

// Returns the wait before a retry. It is jittered, so that clients do not all return to a restarted server at once.
export function backoffMs(failures: number, longestMs = LONGEST_RETRY_MS): number {
  return Math.min(FIRST_RETRY_MS * 2 ** failures, longestMs) * (0.5 + Math.random() / 2);
}

/** Resolves after `ms`, or as soon as `signal` aborts. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const timer = setTimeout(finish, ms);
    signal?.addEventListener('abort', finish);
    function finish() {
      clearTimeout(timer);
      signal?.removeEventListener('abort', finish);
      resolve();
    }
  });
}
