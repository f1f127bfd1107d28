/** Gives a function that tells the whole milliseconds since this call. */
export function stopwatch(): () => number {
  const start = performance.now();
  return () => Math.round(performance.now() - start);
}

/** Stops waiting for `promise`, and rejects, when the signal aborts. */
export function unlessAborted<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', reject));
    signal.throwIfAborted();
    signal.addEventListener('abort', reject);
  });
}
