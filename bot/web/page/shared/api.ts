import type { ErrorBody, PageReply, PageRequest } from "../../wire.ts";
import { say } from "./locale.ts";
import { PAGE_WORDS as WORDS } from "./words.ts";

/** The waits between tries of a request that got no answer. */
const RETRY_MS = [200, 1000, 2000, 4000];

/** A request with no answer after this long is taken to be lost. */
const ANSWER_MS = 8000;

/** The Date header is in whole seconds, so a smaller difference says nothing. */
const CLOCK_SLACK_MS = 3000;

/** Sent on `window` when the server no longer lets this browser in. */
export const SIGNED_OUT = "wikirace-signed-out";

/** Sent on `window`, with the server's words, when a seat is wrong, has lapsed or was removed. */
export const SEAT_LOST = "wikirace-seat-lost";

/** The address of a seat or an invitation, under which are all the routes that it may use. */
export const PRIVATE_LINK = location.pathname.match(/\/(seat\/[^/]+\/[^/]+|invite\/[^/]+)$/)?.[1];

export function routeTo(path: string): string {
  return PRIVATE_LINK ? `${PRIVATE_LINK}/${path}` : path;
}

/** The server gives an address that is relative to the page, unless PUBLIC_URL is set. */
export function wholeAddress(address: string): string {
  return new URL(address, document.baseURI).href;
}

/** The server answered, and said no. */
class Rejected extends Error {
  readonly status: number;

  constructor(status: number, words: string) {
    super(words);
    this.status = status;
  }
}

/** The keys of requests that may or may not have been done, so that trying again does none twice. */
const unanswered = new Map<string, string>();

let clockAheadMs = 0;

/** The time on the server's clock, which deadlines are set by. */
export function serverNow(): number {
  return Date.now() - clockAheadMs;
}

export function errorText(error: unknown): string {
  return error instanceof Rejected ? error.message : say(WORDS.noAnswer);
}

/** One try at a GET. */
export async function getOnce<Body>(path: string): Promise<Body> {
  return (await fetchOk(path)).json();
}

/** A GET or, with a body, a POST that is done once, however often it arrives. */
export function fetchJson<Body>(path: string, body?: object): Promise<Body> {
  const read = async (init?: RequestInit): Promise<Body> => (await fetchOk(path, init)).json();
  return body ? post(body, read) : withRetries(read);
}

/** Sends a command or a click, and shows each reply as it comes, until `signal` aborts. */
export function sendRequest(
  request: PageRequest,
  show: (reply: PageReply) => void,
  signal?: AbortSignal,
): Promise<void> {
  async function read(init: RequestInit): Promise<void> {
    const { body } = await fetchOk("api/commands", { ...init, signal });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
      const lines = (rest + read.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) show(JSON.parse(line));
    }
  }
  return post(request, read, signal);
}

async function post<T>(
  sent: object,
  attempt: (init: RequestInit) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const body = JSON.stringify(sent);
  const key = unanswered.get(body) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  unanswered.delete(body);
  const headers = { "content-type": "application/json", "idempotency-key": key };
  try {
    return await withRetries(() => attempt({ method: "POST", headers, body }), signal);
  } catch (error) {
    const isRefused = error instanceof Rejected && error.status < 500;
    if (!isRefused && !signal?.aborted) unanswered.set(body, key);
    throw error;
  }
}

async function fetchOk(path: string, init: RequestInit = {}): Promise<Response> {
  // Only the wait for the headers is limited: a "Loading" reply may be followed much later.
  const lost = new AbortController();
  const timer = setTimeout(() => lost.abort(), ANSWER_MS);
  const signal = AbortSignal.any([lost.signal, ...(init.signal ? [init.signal] : [])]);
  const response = await fetch(routeTo(path), { ...init, signal }).finally(() =>
    clearTimeout(timer),
  );
  const aheadMs = Date.now() - Date.parse(response.headers.get("date") ?? "");
  clockAheadMs = Math.abs(aheadMs) > CLOCK_SLACK_MS ? aheadMs : 0;
  if (response.ok) return response;
  if (response.status === 401) dispatchEvent(new Event(SIGNED_OUT));
  // A proxy's error page is not JSON, and so counts as no answer.
  const { error }: ErrorBody = await response.json();
  if (response.status === 403) dispatchEvent(new CustomEvent(SEAT_LOST, { detail: error }));
  throw new Rejected(response.status, error);
}

async function withRetries<T>(attempt: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  for (const waitMs of RETRY_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof Rejected || signal?.aborted) throw error;
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }
  return attempt();
}
