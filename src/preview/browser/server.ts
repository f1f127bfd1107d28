import type { FormatError } from '../../diagnostics/failure.js';
import type { Notice } from '../protocol.js';

/** The server could not do what was asked, and said why. */
export class Refusal extends Error {
  constructor(readonly reason: FormatError) {
    super(reason.message);
  }
}

/** The server has gone, or the book changed under the request. Either way a notice follows. */
export class Unanswered extends Error {}

export async function request<Value>(path: string, init?: RequestInit): Promise<Value> {
  const unanswered = () => Promise.reject(new Unanswered());
  const response = await fetch(path, init).catch(unanswered);
  const body = await response.json().catch(unanswered);
  if (!response.ok) throw new Refusal(body);
  return body;
}

export function send<Value>(path: string, body: object, signal?: AbortSignal): Promise<Value> {
  return request(path, { method: 'POST', body: JSON.stringify(body), signal });
}

/** Listens while the page can be seen. A browser has only six connections to a server, for all its tabs. */
export function listen(hear: (notice: Notice) => void, onConnection: (open: boolean) => void): void {
  let source: EventSource | undefined;
  const connect = () => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource('notices');
    source.onopen = () => onConnection(true);
    source.onerror = () => onConnection(false);
    source.onmessage = ({ data }) => hear(JSON.parse(data));
  };
  document.addEventListener('visibilitychange', connect);
  connect();
}
