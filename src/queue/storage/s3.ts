import { setMaxListeners } from 'node:events';
import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  PutObjectCommand,
  S3Client,
  S3ServiceException,
} from '@aws-sdk/client-s3';
import { loadConfig } from '@smithy/core/config';
import type { BlobBackend } from './backend.js';
import { s3Credentials } from './credentials.js';

const CONNECT_WITHIN_MS = 5000;
const LONGEST_SILENCE_MS = 15_000;

export async function s3Backend(Bucket: string, prefix: string): Promise<BlobBackend> {
  // It is about later versions of the client, and this one is bundled.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  const client = new S3Client({
    // Left to find any of these three for itself, the client would ask the machine's metadata service.
    credentials: await s3Credentials(),
    region: (await setting('region', 'AWS_REGION', 'AWS_DEFAULT_REGION')) || 'us-east-1',
    defaultsMode: 'standard',
    followRegionRedirects: true,
    cacheMiddleware: true,
    // Other servers seldom have a host name for each bucket, or Amazon's newer checksums.
    forcePathStyle: (await setting('endpoint_url', 'AWS_ENDPOINT_URL_S3', 'AWS_ENDPOINT_URL')) !== '',
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: { connectionTimeout: CONNECT_WITHIN_MS, socketTimeout: LONGEST_SILENCE_MS },
  });
  const closed = new AbortController();
  setMaxListeners(0, closed.signal);
  const options = { abortSignal: closed.signal };
  const object = (name: string) => ({ Bucket, Key: prefix + name });
  return {
    async get(name) {
      const found = await client.send(new GetObjectCommand(object(name)), options).catch(absent);
      const bytes = await found?.Body?.transformToByteArray();
      return bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    },
    has: async (name) => !!(await client.send(new HeadObjectCommand(object(name)), options).catch(absent)),
    async put(name, Body) {
      await client.send(new PutObjectCommand({ ...object(name), Body }), options).catch(refused);
    },
    async remove(name) {
      await client.send(new DeleteObjectCommand(object(name)), options).catch(refused);
    },
    close() {
      closed.abort();
      client.destroy();
    },
  };
}

/** From the first of `variables` that is set, or else from the user's profile. Empty when neither has it. */
function setting(key: string, ...variables: string[]): Promise<string> {
  return loadConfig({
    environmentVariableSelector: (env) => variables.map((name) => env[name]).find(Boolean),
    configFileSelector: (profile) => profile[key],
    default: '',
  })();
}

function absent(error: Error): undefined {
  return error.name === 'NoSuchKey' || error.name === 'NotFound' ? undefined : refused(error);
}

/** Only the kind of error is passed on. A server's own words, or a credential helper's, may quote a key. */
function refused(error: Error & { $metadata?: { httpStatusCode?: number } }): never {
  if ('syscall' in error) throw error;
  if (error instanceof AggregateError) throw error.errors[0];
  if (error.name === 'CredentialsProviderError') {
    throw new Error('there are no usable credentials in the AWS variables or in your AWS profile');
  }
  if (error.name === 'TimeoutError') throw new Error('it does not answer');
  const status = error.$metadata?.httpStatusCode;
  const kind = error instanceof S3ServiceException ? error.name : 'something other than S3';
  if (status) throw new Error(`it answered ${kind} (HTTP ${status})`);
  throw new Error(`the request failed (${'code' in error ? error.code : error.name})`);
}
