// Keeps a TV or a console from going to sleep. Browsers give a wake lock only over https or on localhost.

/** @param {AbortSignal} signal Lets the screen sleep again. */
export function keepAwake(signal) {
  /** @type {WakeLockSentinel | null | undefined} */
  let held = null;
  let isAsking = false;

  async function lock() {
    if (document.hidden || isAsking || (held && !held.released)) return;
    isAsking = true;
    held = await navigator.wakeLock?.request('screen').catch(() => null);
    isAsking = false;
    if (signal.aborted) held?.release();
  }

  // Ask again at each of these events: hiding the page releases the lock, and WebKit grants one only during a gesture.
  const chances = ['visibilitychange', 'pointerup', 'click', 'keydown'];
  for (const type of chances) document.addEventListener(type, lock, true);
  signal.addEventListener('abort', () => {
    for (const type of chances) document.removeEventListener(type, lock, true);
    held?.release();
  });
  lock();
}
