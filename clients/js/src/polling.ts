import { withQuery } from './addresses.js';
import type { EventPage, Outcome } from './generated/schemas.js';
import type { Follower, Link, Outgoing } from './link.js';
import { isChatLimit } from './outbox.js';
import { exchange, type Exchanged, retryMs } from './request.js';
import { pause, SILENCE_MS } from './retries.js';
import type { TableEvent, View } from './types.js';

const POLL_SECONDS = 20; // Many proxies cut a request off at 30.
const SHORT_POLL_MS = 500;
const FINAL_CODES = ['bad_token', 'no_such_table', 'not_found'];
const CANNOT_RESUME = ['too_far_behind', 'invalid'];

/** Follows the table by long polls, and makes moves by HTTP. */
export function startPolling(follower: Follower): Link {
  const link: Link = { transport: 'polling', send, wake, stop };
  const { url, token } = follower;
  const moving = new AbortController();
  const posted = new WeakSet<Outgoing>();
  let following = new AbortController();
  let lastMove = Promise.resolve();
  let lastSaid = Promise.resolve();
  let answered: { outgoing: Outgoing; result: string; seq: number }[] = [];

  async function follow(signal: AbortSignal) {
    let needsView = follower.after === undefined;
    let inTouch = false;
    let failures = 0;
    let cutShort = 0;
    let nextPoll: Promise<Exchanged<EventPage>> | undefined;
    while (!signal.aborted) {
      const askedAt = Date.now();
      const wait = inTouch ? POLL_SECONDS : 0;
      const read = await (nextPoll ?? (needsView ? readView(signal) : readEvents(follower.after, wait, signal)));
      nextPoll = undefined;
      if (signal.aborted) return;
      if (read.problem) {
        const { problem } = read;
        if (FINAL_CODES.includes(problem.code)) return follower.end(problem);
        // The server cannot resume from our `seq`, which is too old or was lost by the store. So read the view again.
        if (!needsView && CANNOT_RESUME.includes(problem.code)) needsView = true;
        else {
          if (problem.status !== 429) tell(() => follower.offline(link, problem));
          inTouch = false;
          await pause(retryMs(problem, failures++), signal);
        }
        continue;
      }
      const { table, events, presence } = read.answer;
      if (events.length > 0) {
        // Start the next poll before drawing, since the server measures our round trip as the time until that poll.
        nextPoll = readEvents(table.seq, POLL_SECONDS, signal);
        await pause(0, signal);
        if (signal.aborted) return;
      }
      const isNews = !inTouch || needsView || events.length > 0;
      tell(() => follower.online(link));
      if (isNews) tell(() => follower.update(table, events));
      if (presence) tell(() => follower.presence(presence));
      tell(resolveShown);
      // A view comes without presence, so the first poll after one does not wait.
      inTouch = !(needsView && follower.wantsPresence);
      needsView = false;
      failures = 0;
      // If a token has too many polls open, each new one ends an older one. Pause, so that they do not loop.
      cutShort = !isNews && Date.now() - askedAt < SHORT_POLL_MS ? cutShort + 1 : 0;
      if (cutShort > 1) await pause(SHORT_POLL_MS, signal);
    }
  }

  async function readView(signal: AbortSignal): Promise<Exchanged<EventPage>> {
    const read = await exchange<View>({ method: 'GET', url, token, timeoutMs: SILENCE_MS, signal });
    return read.problem ? read : { answer: { table: read.answer, seq: read.answer.seq, events: [] } };
  }

  // Reads pages of events until they catch up with the view, which is the newest on every page.
  async function readEvents(
    after: number | undefined,
    wait: number,
    signal: AbortSignal,
  ): Promise<Exchanged<EventPage>> {
    const earlier: TableEvent[] = [];
    for (;;) {
      const address = withQuery(`${url}/events`, { after, wait, presence: follower.wantsPresence || undefined });
      const timeoutMs = wait * 1000 + SILENCE_MS;
      const read = await exchange<EventPage>({ method: 'GET', url: address, token, timeoutMs, signal });
      if (read.problem) return read;
      earlier.push(...read.answer.events);
      after = read.answer.seq;
      if (after >= read.answer.table.seq) return { answer: { ...read.answer, events: earlier } };
    }
  }

  // Calls one of the caller's handlers. An error in it is thrown again outside the loop, so that polling goes on.
  function tell(news: () => void) {
    try {
      if (!moving.signal.aborted) news();
    } catch (error) {
      queueMicrotask(() => {
        throw error;
      });
    }
  }

  // Posts moves one at a time, and chat too, since requests can overtake each other. A press in a race goes at once.
  function send(outgoing: Outgoing) {
    if (posted.has(outgoing)) return;
    posted.add(outgoing);
    if (outgoing.frame.reaction_ms !== undefined) void post(outgoing);
    else if (outgoing.frame.type === 'say') lastSaid = lastSaid.then(() => post(outgoing));
    else lastMove = lastMove.then(() => post(outgoing));
  }

  async function post(outgoing: Outgoing) {
    const { type, key, ...fields } = outgoing.frame;
    const { signal } = moving;
    const call = { method: 'POST', url: `${url}/${encodeURIComponent(type)}`, body: { ...fields, id: undefined } };
    for (let failures = 0; !signal.aborted; failures++) {
      const tried = await exchange<Outcome>({ ...call, token, key, timeoutMs: SILENCE_MS, signal });
      if (!tried.problem) {
        answered.push({ outgoing, result: tried.answer.result, seq: tried.answer.table.seq });
        return tell(resolveShown);
      }
      const { problem, mayPass } = tried;
      if (!mayPass || isChatLimit(outgoing, problem)) return tell(() => outgoing.reject(problem));
      await pause(retryMs(problem, failures), signal);
    }
  }

  // Resolves the answered moves whose events have been delivered. Events come by the poll, not with a move's answer.
  function resolveShown() {
    const shown = answered.filter(({ seq }) => seq <= (follower.after ?? 0));
    answered = answered.filter((move) => !shown.includes(move));
    for (const { outgoing, result } of shown) outgoing.resolve(result);
  }

  function wake() {
    following.abort();
    following = new AbortController();
    void follow(following.signal);
  }

  function stop() {
    following.abort();
    moving.abort();
  }

  void follow(following.signal);
  return link;
}
