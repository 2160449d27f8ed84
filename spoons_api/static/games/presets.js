// Generated from openapi.yaml by `make generated`.

/** @import { Options } from '../types.js' */

/** @type {Record<string, Record<string, Options>>} By game, the options that each preset sets. */
export const PRESETS = {
  spoons: {
    classic: {
      pickup: 'auto',
      pile_order: 'oldest',
      passing_stops: false,
      false_grab: 'letter',
      alert: 'loud',
      grab_gesture: 'tap',
      decks: null,
    },
    party: {
      pickup: 'manual',
      pile_order: 'newest',
      passing_stops: true,
      false_grab: 'fumble',
      alert: 'loud',
      grab_gesture: 'drag',
      decks: null,
    },
    family: {
      pickup: 'manual',
      pile_order: 'newest',
      passing_stops: false,
      false_grab: 'fumble',
      alert: 'silent',
      grab_gesture: 'tap',
      decks: 1,
    },
  },
  spit: {},
};
