// Shows a notice in a browser that is too old. This file is not compiled, and is ES5 so that any browser can run it.

(function () {
  // Each of these features first came in one of the oldest supported browsers: Chromium 79, Safari 15 and Firefox 91.
  var isNewEnough =
    window.CSS &&
    CSS.supports &&
    CSS.supports('width', 'min(1px, 2px)') &&
    performance.timeOrigin &&
    'formatRange' in window.Intl.DateTimeFormat.prototype;
  var notice = document.getElementById('too-old');
  if (notice && !isNewEnough) notice.removeAttribute('hidden');
})();
