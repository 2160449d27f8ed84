import type * as Api from './generated/schemas.js';
import type * as Loose from './options.js';

export type View = Api.View;
/** The schema `Event`, under a name that does not hide the DOM's. */
export type TableEvent = Api.Event;

export type Presence = Api.Presence;

type MoveFrame = Exclude<Api.ClientFrame, { type: 'hello' | 'ping' | 'say' }>;
/** A move frame as the caller gives it: without `id`, and with `round` optional, since the connection adds both. */
type AsGiven<Frame> = Frame extends MoveFrame
  ? Omit<Frame, 'id' | 'round'> & Partial<Pick<Frame, keyof Frame & 'round'>>
  : never;

/** A move's type with its fields, such as `{ type: 'pass', card: 'KD' }`. */
export type Move = AsGiven<MoveFrame>;
export type MoveResult = NonNullable<Api.ReplyFrame['result']>;

type WithoutType<Given> = Given extends Move ? Omit<Given, 'type'> : never;
export type MoveFields<Type extends Move['type']> = WithoutType<Extract<Move, { type: Type }>>;

export type ConnectOptions<V = View, E = TableEvent> = Loose.ConnectOptions<V, E, Presence, Move>;

export interface Connection extends Omit<Loose.Connection<Move>, 'move'> {
  /**
   * Makes a move and resolves with its `result`, after `onUpdate` has had its events. Adds `round`, `key` and, to a
   * press in a race, `reaction_ms`, unless `fields` has them. An unanswered move is sent again after a reconnect.
   */
  move<Type extends Move['type']>(
    this: void,
    type: Type,
    ...fields: object extends MoveFields<Type> ? [fields?: MoveFields<Type>] : [fields: MoveFields<Type>]
  ): Promise<MoveResult>;
}
