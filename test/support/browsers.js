import puppeteer from 'puppeteer-core';
import { QUIET } from './chromium.js';
import { findProgram } from './needs.js';

/** Playwright drives only its own build of Firefox, so what must hold in both browsers goes through Puppeteer. */
export const BROWSERS = {
  chromium: (downloads) =>
    puppeteer.launch({
      executablePath: findProgram('chromium'),
      args: [...QUIET, '--no-sandbox'],
      downloadBehavior: { policy: 'allow', downloadPath: downloads },
      timeout: 0,
    }),
  'firefox-esr': (downloads) =>
    puppeteer.launch({
      browser: 'firefox',
      executablePath: findProgram('firefox-esr'),
      extraPrefsFirefox: { 'browser.download.dir': downloads, 'browser.download.folderList': 2 },
      timeout: 0,
    }),
};
