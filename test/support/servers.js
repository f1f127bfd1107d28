// A Redis and an S3 server of our own, on loopback. Plain JavaScript, since the benchmarks use them too.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CreateBucketCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';

const HOST = '127.0.0.1';
const START_WITHIN_MS = 120_000;
/** Below the range that the system gives to outgoing connections, one of which could take a port during a restart. */
const PORTS = { from: 15_000, count: 15_000 };

export async function freePorts(count) {
  const servers = [];
  while (servers.length < count) {
    const server = createServer().listen(PORTS.from + Math.floor(Math.random() * PORTS.count), HOST);
    await once(server, 'listening').then(
      () => servers.push(server),
      () => {},
    );
  }
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Starts a server, and resolves to a function that kills it once `probe` has resolved. */
async function launch(program, args, cwd, probe) {
  const child = spawn(program, args, { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  const ended = once(child, 'close');
  let said = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      said = (said + chunk).slice(-4000);
    });
  }
  const stop = () => {
    child.kill('SIGKILL');
    return ended;
  };
  for (const deadline = Date.now() + START_WITHIN_MS; ; await sleep(100)) {
    try {
      await probe();
      return stop;
    } catch (error) {
      if (child.exitCode === null && Date.now() < deadline) continue;
      await stop();
      throw new Error(`${program} did not start:\n${said}`, { cause: error });
    }
  }
}

async function ping(port) {
  const socket = connect(port, HOST);
  socket.write('PING\r\n');
  const [answer] = await once(socket, 'data').finally(() => socket.destroy());
  if (!/PONG|NOAUTH/.test(answer)) throw new Error(String(answer));
}

/** `stop` kills it outright. `start` brings it back on the same port, with what it had written to `folder`. */
export async function startRedis(folder, flags = ['--appendonly', 'yes']) {
  const [port] = await freePorts(1);
  const args = ['--bind', HOST, '--port', String(port), '--dir', folder, '--save', '', ...flags];
  const redis = {
    port,
    url: `redis://${HOST}:${port}`,
    async start() {
      redis.stop = await launch('redis-server', args, folder, () => ping(port));
    },
  };
  await redis.start();
  return redis;
}

/** SeaweedFS, with one user and the bucket `books`. `env` has the variables that reach it. */
export async function startS3(folder) {
  const keys = { accessKey: 'AKIDCODEXISTEST', secretKey: 'test-secret-3f9a1c' };
  const identity = { name: 'codexis', credentials: [keys], actions: ['Admin', 'Read', 'Write', 'List'] };
  writeFileSync(join(folder, 'users.json'), JSON.stringify({ identities: [identity] }));
  const services = ['s3', 'master', 'volume', 'filer'].flatMap((name) => [
    `${name}.port`,
    `${name}.port.grpc`,
  ]);
  const ports = await freePorts(services.length);
  const args = [
    ...`server -dir=. -ip=${HOST} -ip.bind=${HOST} -s3.ip.bind=${HOST} -master.telemetry=false`.split(' '),
    ...'-s3 -s3.config=users.json -s3.port.iceberg=0 -s3.localSocket=s3.sock -filer.localSocket=filer.sock'.split(
      ' ',
    ),
    ...'-master.volumeSizeLimitMB=256 -volume.max=32 -volume.minFreeSpace=1MiB'.split(' '),
    ...services.map((service, index) => `-${service}=${ports[index]}`),
  ];
  const endpoint = `http://${HOST}:${ports[0]}`;
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  const client = new S3Client({
    endpoint,
    region: 'us-east-1',
    defaultsMode: 'standard',
    forcePathStyle: true,
    credentials: { accessKeyId: keys.accessKey, secretAccessKey: keys.secretKey },
  });
  const kill = await launch('weed', args, folder, async () => {
    await client.send(new CreateBucketCommand({ Bucket: 'books' })).catch((error) => {
      if (!error.name.startsWith('BucketAlready')) throw error;
    });
    // A new server makes the second wait some seconds, while it adds volumes.
    for (const Key of ['one', 'two'])
      await client.send(new PutObjectCommand({ Bucket: 'books', Key, Body: Key }));
  }).finally(() => client.destroy());
  const env = {
    AWS_ENDPOINT_URL: endpoint,
    AWS_ACCESS_KEY_ID: keys.accessKey,
    AWS_SECRET_ACCESS_KEY: keys.secretKey,
  };
  async function stop() {
    await kill();
    for (const [index, service] of services.entries()) {
      rmSync(`/tmp/seaweedfs-${service.replace('.port.', '-')}-${ports[index]}.sock`, { force: true });
    }
  }
  return { env, stop };
}

/** Unsets the AWS variables and hides the AWS files of whoever runs the tests. */
export function withoutOwnAws(folder) {
  const own = Object.keys(process.env).filter((name) => name.startsWith('AWS_'));
  return {
    ...Object.fromEntries(own.map((name) => [name, undefined])),
    AWS_CONFIG_FILE: join(folder, 'aws-config'),
    AWS_SHARED_CREDENTIALS_FILE: join(folder, 'aws-credentials'),
  };
}
