import { useEffect, useMemo, useSyncExternalStore } from 'react';
import { ApiError, connect } from './index.js';
import type { Connection, ConnectOptions, Move, Presence, Status, TableEvent, Transport, View } from './index.js';

export interface UseTableOptions extends Pick<ConnectOptions, 'server' | 'token' | 'WebSocket'> {
  /** The room code. Without one, nothing connects. */
  table: string | null | undefined;
  /** Set it to false if you do not need to know who is connected. */
  presence?: boolean;
  /** Called with each event once, in order, for animations and sounds. Passing a new function does not reconnect. */
  onEvents?(this: void, events: TableEvent[], view: View): void;
}

export interface TableState {
  /** Null until the first view comes. */
  view: View | null;
  presence: Presence | null;
  /** The moves that have no answer yet, oldest first. */
  unanswered: readonly Move[];
  status: Status | 'connecting';
  transport: Transport | null;
  /** Why the status is `closed`. */
  error: ApiError | null;
  /** Why the status is `offline`. */
  trouble: ApiError | null;
}

export type UseTable = TableState & Pick<Connection, 'move' | 'say'>;

const CONNECTING: TableState = {
  view: null,
  presence: null,
  unanswered: [],
  status: 'connecting',
  transport: null,
  error: null,
  trouble: null,
};

/** Creates the external store that holds a table's state. It is connected while React is subscribed to it. */
function createStore({ table, presence, ...options }: Omit<UseTableOptions, 'onEvents'>) {
  let state = CONNECTING;
  let connection: Connection | undefined;
  let onEvents: UseTableOptions['onEvents'];

  function subscribe(notify: () => void) {
    if (!table) return () => {};
    let subscribed = true;
    function change(changes: Partial<TableState>) {
      if (!subscribed) return;
      state = { ...state, ...changes };
      notify();
    }
    const opened = (connection = connect({
      ...options,
      table,
      onUpdate(view, events) {
        change({ view });
        if (events.length) onEvents?.(events, view);
      },
      onStatus: (status, error) => change({ status, error: error ?? null }),
      onTrouble: (trouble) => change({ trouble }),
      onTransport: (transport) => change({ transport }),
      onUnanswered: (unanswered) => change({ unanswered }),
      onPresence: presence ? (now) => change({ presence: now }) : undefined,
    }));
    return () => {
      subscribed = false;
      state = CONNECTING;
      opened.close();
    };
  }

  const refuse = () => Promise.reject(new ApiError({ code: 'closed', detail: 'There is no table to send this to.' }));
  const actions: Pick<Connection, 'move' | 'say'> = {
    move: (type, ...fields) => connection?.move(type, ...fields) ?? refuse(),
    say: (text) => connection?.say(text) ?? refuse(),
  };
  const sendEventsTo = (handler: typeof onEvents) => void (onEvents = handler);
  return { subscribe, read: () => state, sendEventsTo, actions };
}

/** Follows a table while the component is mounted. Another `table` or `token` starts afresh. */
export function useTable({ server, table, token, presence = true, WebSocket, onEvents }: UseTableOptions): UseTable {
  const store = useMemo(
    () => createStore({ server, table, token, presence, WebSocket }),
    [server, table, token, presence, WebSocket],
  );
  useEffect(() => store.sendEventsTo(onEvents), [store, onEvents]);
  const state = useSyncExternalStore(store.subscribe, store.read, store.read);
  return useMemo(() => ({ ...state, ...store.actions }), [state, store]);
}
