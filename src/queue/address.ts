import { resolve } from 'node:path';

export interface RedisAddress {
  /** Without the credentials, and so the only form that may be shown. */
  shown: string;
  host: string;
  port: number;
  db: number;
  tls: boolean;
  username?: string;
  password?: string;
}

export type StorageAddress = { shown: string } & ({ folder: string } | { bucket: string; prefix: string });

/** Where a client and its workers meet. */
export interface Addresses {
  redis: RedisAddress;
  storage: StorageAddress;
}

const REDIS_PORT = 6379;
const REDIS_FORM =
  '--queue must have the form redis://[user:password@]host[:port][/database], or rediss:// for TLS. ' +
  'Percent-encode any / ? # or % in a password.';
const STORAGE_FORM = '--artifacts must be a folder, or have the form s3://bucket[/prefix].';

/** Throws a RangeError, which never repeats the text, since that may hold a password. */
export function redisAddress(text: string, password = process.env.CODEXIS_QUEUE_PASSWORD): RedisAddress {
  try {
    const url = new URL(text);
    const wellFormed = /^rediss?:$/.test(url.protocol) && url.hostname && /^(\/\d*)?$/.test(url.pathname);
    if (wellFormed && !url.search && !url.hash) {
      return {
        shown: `${url.protocol}//${url.host}${url.pathname}`,
        host: url.hostname.replace(/^\[|\]$/g, ''),
        port: Number(url.port || REDIS_PORT),
        db: Number(url.pathname.slice(1)),
        tls: url.protocol === 'rediss:',
        username: decodeURIComponent(url.username) || undefined,
        password: decodeURIComponent(url.password) || password || undefined,
      };
    }
  } catch {
    // The parser's own error carries the text.
  }
  throw new RangeError(REDIS_FORM);
}

/** Throws a RangeError, as `redisAddress` does. */
export function storageAddress(text: string): StorageAddress {
  if (!/^[a-z][a-z\d+.-]+:\//i.test(text)) return { shown: text, folder: resolve(text) };
  const [, bucket, path = ''] = /^s3:\/\/([\w.-]+)(\/[^@]*)?$/i.exec(text) ?? [];
  const parts = path.split('/').filter(Boolean);
  if (!bucket || parts.some((part) => /^\.\.?$/.test(part))) throw new RangeError(STORAGE_FORM);
  return { shown: text, bucket, prefix: parts.map((part) => `${part}/`).join('') };
}
