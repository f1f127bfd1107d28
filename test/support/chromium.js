import { chromium } from 'playwright-core';

/** Without these it calls on its maker's servers as it starts. */
export const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export const launchChromium = (executablePath, { args = [], env } = {}) =>
  chromium.launch({ executablePath, args: [...QUIET, ...args], env });
