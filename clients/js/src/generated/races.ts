// Generated from openapi.yaml by `make generated`.

/** The phases of a round during which a race is on. */
export const RACE_PHASES = ['scramble', 'slap'];

/** The moves that enter a race. */
export const PRESSES = ['grab', 'slap'];

/** The frames that take no `round`. */
export const OF_NO_ROUND = ['hello', 'ping', 'say'];
