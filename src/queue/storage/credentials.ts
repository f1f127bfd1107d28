import type { S3ClientConfig } from '@aws-sdk/client-s3';
import { fromEnv } from '@aws-sdk/credential-provider-env';
import { fromIni } from '@aws-sdk/credential-provider-ini';
import { CredentialsProviderError, getProfileName, parseKnownFiles } from '@smithy/core/config';

/** From the AWS variables or the user's profile, and never from a machine's or a container's metadata service. */
export async function s3Credentials(): Promise<S3ClientConfig['credentials']> {
  if (process.env.AWS_ACCESS_KEY_ID) return fromEnv();
  if (await profileNamesMetadata()) {
    return () => Promise.reject(new CredentialsProviderError('Metadata services are not asked.'));
  }
  // This is for the clients that sign in or assume a role. In the mode "auto" they ask the service for its region.
  return fromIni({ clientConfig: { defaultsMode: 'standard' } });
}

/** The SDK reads the profiles once in a process, so `fromIni` sees the same ones. */
async function profileNamesMetadata(): Promise<boolean> {
  const profiles = await parseKnownFiles({});
  const chain = new Set([getProfileName({})]);
  for (const name of chain) {
    const { source_profile: next, credential_source: source } = profiles[name] ?? {};
    if (next) chain.add(next);
    else if (source && source !== 'Environment') return true;
  }
  return false;
}
