import { findProgram } from './programs.mjs';

/** Used where it is installed, and never fetched. */
export const firefoxPath = findProgram({
  setting: 'FIREFOX',
  commands: ['firefox-esr', 'firefox'],
  places: () => ['/Applications/Firefox.app/Contents/MacOS/firefox'],
  probe: ['--version'],
});
