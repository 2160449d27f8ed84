// Keeps a TV or a console from going to sleep. Browsers give a wake lock only over https or on localhost.

/** @param {AbortSignal} signal Lets the screen sleep again. */
export function keepAwake(signal) {
  async function lock() {
    if (document.hidden) return;
    // A battery saver may refuse.
    const held = await navigator.wakeLock?.request('screen').catch(() => null);
    if (signal.aborted) held?.release();
    else signal.addEventListener('abort', () => held?.release());
  }
  // Hiding the page releases it.
  document.addEventListener('visibilitychange', lock, { signal });
  lock();
}
