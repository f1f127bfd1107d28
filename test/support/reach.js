import { readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';

/** What this process can do with a test's own files and loopback server. */
export async function reach({ other, book, port }) {
  const can = (act) => {
    try {
      act();
      return true;
    } catch {
      return false;
    }
  };
  const connects = await new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => resolve(Boolean(socket.destroy())));
    socket.on('error', () => resolve(false));
  });
  return {
    connects,
    readsOther: can(() => readFileSync(other)),
    writesBook: can(() => writeFileSync(book, '', { flag: 'a' })),
    seesVariable: 'CODEXIS_QUEUE_PASSWORD' in process.env,
  };
}
