/** Stops waiting for `promise`, and rejects, when the signal aborts. */
export function unlessAborted<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', reject));
    signal.throwIfAborted();
    signal.addEventListener('abort', reject);
  });
}
