// How wide text is in the device's own font, where seven Ws are three times as wide as seven Is.

/** The room for a line of text on the smallest seat, in em. */
export const SEAT_EM = 5.7;

const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));
pen.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;

/** In bold, as names and letters are drawn. */
export const widthInEm = (/** @type {string} */ text) => pen.measureText(text).width / 100;
