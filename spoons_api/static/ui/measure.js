// Measures text in the device's own font. Counting letters would not do: a W is three times as wide as an I.

/** The room for a line of text on the smallest seat, in em. */
export const SEAT_EM = 5.7;

const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));
pen.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;

/** Returns the width of a text in bold, as names and letters are drawn. */
export const widthInEm = (/** @type {string} */ text) => pen.measureText(text).width / 100;
