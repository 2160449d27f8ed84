// Emulates the parts of <dialog> that sheets use, for Safari before 15.4. The styles are in compat.css.

/** @param {HTMLElement} element */
export function emulateDialog(element) {
  if ('showModal' in Object(element)) return;
  const page = /** @type {HTMLElement} */ (document.querySelector('main'));
  const isOpen = () => element.hasAttribute('open');

  function showModal() {
    element.setAttribute('open', '');
    page.setAttribute('aria-hidden', 'true');
    /** @type {HTMLElement} */ (element.querySelector('[autofocus]') ?? element).focus();
  }

  function close() {
    element.removeAttribute('open');
    page.removeAttribute('aria-hidden');
    page.focus({ preventScroll: true });
    element.dispatchEvent(new Event('close'));
  }

  Object.defineProperty(Object.assign(element, { showModal, close }), 'open', { get: isOpen });
  element.classList.add('emulated');
  element.setAttribute('role', 'dialog');
  addEventListener('keydown', ({ key }) => key === 'Escape' && isOpen() && close());
  page.addEventListener('focusin', () => isOpen() && element.focus());
}
