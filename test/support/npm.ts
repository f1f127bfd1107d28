import { execa } from 'execa';

/** Runs npm with the certificates that setup.ts keeps from all other processes, since a registry may need them. */
export function npm(cwd, ...args) {
  const env = { NODE_EXTRA_CA_CERTS: process.env.CODEXIS_TEST_CA_CERTS || undefined };
  return execa('npm', [...args, '--prefer-offline', '--no-audit', '--no-fund'], { cwd, env });
}
