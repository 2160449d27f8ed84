/**
 * Listens until `signal` aborts. `addEventListener` takes a signal too, but before Chromium 90 it ignores it.
 * @template {keyof (WindowEventMap & DocumentEventMap)} Type
 * @param {Window | Document} target
 * @param {Type} type
 * @param {(event: (WindowEventMap & DocumentEventMap)[Type]) => unknown} handler
 * @param {AbortSignal} signal
 */
export function listen(target, type, handler, signal) {
  const listener = /** @type {EventListener} */ (handler);
  target.addEventListener(type, listener);
  signal.addEventListener('abort', () => target.removeEventListener(type, listener));
}
