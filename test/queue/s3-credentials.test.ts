// Every address that the S3 client could ask is pointed at one server of the test's own.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { s3Credentials } from '../../src/queue/storage/credentials.js';
import { folderWith } from '../support/folder.js';

const ROLE = 'role_arn = arn:aws:iam::1:role/r';
const ASSUMED = `<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>assumed</AccessKeyId>
  <SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration>
  </Credentials></AssumeRoleResult></AssumeRoleResponse>`;

async function credentialsFrom(config) {
  const asked = [];
  const server = createServer(async (request, response) => {
    const action = new URLSearchParams(await text(request)).get('Action');
    asked.push(action ?? request.url);
    response.writeHead(action ? 200 : 404, { connection: 'close' }).end(ASSUMED);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close();
    vi.unstubAllEnvs();
  });
  const origin = `http://127.0.0.1:${server.address().port}`;
  const folder = folderWith({ config, credentials: '' });
  for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries({
    AWS_ENDPOINT_URL: origin,
    AWS_EC2_METADATA_SERVICE_ENDPOINT: origin,
    AWS_CONTAINER_CREDENTIALS_FULL_URI: `${origin}/credentials`,
    AWS_DEFAULTS_MODE: 'auto',
    AWS_CONFIG_FILE: join(folder, 'config'),
    AWS_SHARED_CREDENTIALS_FILE: join(folder, 'credentials'),
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
  })) {
    vi.stubEnv(name, value);
  }
  const provider = await s3Credentials();
  const answer = await provider({ callerClientConfig: { region: async () => 'us-east-1' } }).then(
    ({ accessKeyId }) => accessKeyId,
    ({ name }) => name,
  );
  return { answer, asked };
}

test.each(['Ec2InstanceMetadata', 'EcsContainer'])(
  '%s is not asked, even for a profile behind another',
  async (source) => {
    const refused = { answer: 'CredentialsProviderError', asked: [] };
    const chain = `[default]\n${ROLE}\nsource_profile = base\n[profile base]\ncredential_source = ${source}\n`;
    expect(await credentialsFrom(chain)).toEqual(refused);
    expect(await credentialsFrom(`[default]\n${ROLE}\ncredential_source = ${source}\n`)).toEqual(refused);
  },
);

test('a role is assumed with keys from a profile, and no metadata service is asked for its region', async () => {
  const keys = '[profile base]\naws_access_key_id = own\naws_secret_access_key = s\n';
  const unused = `[profile cloud]\n${ROLE}\ncredential_source = Ec2InstanceMetadata\n`;
  expect(await credentialsFrom(`[default]\n${ROLE}\nsource_profile = base\n${keys}${unused}`)).toEqual({
    answer: 'assumed',
    asked: ['AssumeRole'],
  });
});
