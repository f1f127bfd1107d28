import { MEGABYTE } from './limits.js';

interface DownloadLimits {
  downloadBytes: number;
  downloadSeconds: number;
}

/** The bytes at an `http(s)` address, or why there are none. The time limit covers the whole body. */
export async function download(
  url: string,
  { downloadBytes, downloadSeconds }: DownloadLimits,
  signal?: AbortSignal,
): Promise<Buffer | { problem: string }> {
  const timeout = AbortSignal.timeout(downloadSeconds * 1000);
  try {
    const response = await fetch(url, { signal: AbortSignal.any(signal ? [timeout, signal] : [timeout]) });
    if (!response.ok) {
      await response.body?.cancel();
      return { problem: `the server answered ${response.status}` };
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > downloadBytes)
        return { problem: `it is larger than the limit of ${downloadBytes / MEGABYTE} MB` };
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    signal?.throwIfAborted();
    if (timeout.aborted) return { problem: `it took longer than the limit of ${downloadSeconds} seconds` };
    const { cause, message } = error as Error;
    return { problem: cause instanceof Error && cause.message ? cause.message : message };
  }
}
