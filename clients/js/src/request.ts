import { ApiError, type Fault } from './errors.js';
import { backoffMs, isPassing, LONGEST_RETRY_MS, newKey, pause } from './retries.js';

const REQUEST_ATTEMPTS = 7;
const REQUEST_TIMEOUT_MS = 40_000; // Longer than the longest poll.

interface Call {
  method: string;
  url: string;
  token?: string;
  body?: object;
  key?: string;
  /** How to read a successful answer. */
  read?: 'json' | 'text';
  timeoutMs?: number;
  signal?: AbortSignal;
}

export type Exchanged<Answer> = { answer: Answer; problem?: undefined } | { problem: Fault; mayPass: boolean };

/** Makes one HTTP request, and resolves with its answer or its problem. It never rejects. */
export async function exchange<Answer>(call: Call): Promise<Exchanged<Answer>> {
  const { method, url, token, body, key, read = 'json', timeoutMs = REQUEST_TIMEOUT_MS, signal } = call;
  const headers: Record<string, string> = {};
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body) headers['Content-Type'] = 'application/json';
  if (key) headers['Idempotency-Key'] = key;
  const init = { method, headers, body: body && JSON.stringify(body) };
  try {
    // Check the arguments first: `fetch` rejects a bad URL or header just as it does a network fault.
    new Request(url, init);
  } catch (error) {
    return { problem: { code: 'unreachable', detail: `This cannot be sent. ${String(error)}` }, mayPass: false };
  }

  const attempt = new AbortController();
  const giveUp = () => attempt.abort();
  const timer = setTimeout(giveUp, timeoutMs);
  signal?.addEventListener('abort', giveUp);
  let response: Response | undefined;
  try {
    response = await fetch(url, { ...init, signal: attempt.signal });
    if (!response.ok) return { problem: await problemIn(response), mayPass: isPassing(response.status) };
    return { answer: (response.status === 204 ? null : await response[read]()) as Answer };
  } catch {
    const isOtherKind = read === 'json' && response?.headers.get('Content-Type')?.includes('json') === false;
    const detail = isOtherKind ? `The answer from ${url} is not JSON.` : 'The server gave no usable answer.';
    return { problem: { code: 'unreachable', detail, status: response?.status }, mayPass: !isOtherKind };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', giveUp);
  }
}

/** Reads the problem in an error answer. For a proxy's error page, which has none, it makes one from the status. */
async function problemIn(response: Response): Promise<Fault> {
  const { status } = response;
  const body = (await response.json().catch(() => null)) as Partial<Fault> | null;
  if (typeof body?.code === 'string' && typeof body.detail === 'string') return body as Fault;
  return { code: 'unreachable', status, detail: `The server answered ${status}, and not with the API's JSON.` };
}

export function retryMs(problem: Fault, failures: number): number {
  return (problem.retry_after ?? 0) * 1000 || backoffMs(failures);
}

export async function callWithRetries<Answer>(call: Call): Promise<Answer> {
  const key = call.key ?? (call.method === 'GET' ? undefined : newKey());
  for (let attempt = 1; ; attempt++) {
    const tried = await exchange<Answer>({ ...call, key });
    if (!tried.problem) return tried.answer;
    const waitMs = retryMs(tried.problem, attempt - 1);
    if (!tried.mayPass || attempt === REQUEST_ATTEMPTS || waitMs > LONGEST_RETRY_MS) throw new ApiError(tried.problem);
    await pause(waitMs);
  }
}

/**
 * Makes an HTTP call, and resolves with its JSON answer (null for a 204). It is tried up to seven times while the
 * server is unreachable or busy, under one idempotency key, so that a command takes effect once. Give the `key` to
 * repeat a command safely later, as after a reload.
 */
export function request<Answer = unknown>(
  method: string,
  url: string,
  { token, body, key }: { token?: string; body?: object; key?: string } = {},
): Promise<Answer> {
  return callWithRetries({ method: method.toUpperCase(), url, token, body, key });
}
