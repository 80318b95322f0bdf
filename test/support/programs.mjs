// The system programs that tests need: how to find each one, and how to get it.
import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';

const require = createRequire(import.meta.url);

/**
 * - `setting`: an environment variable that names the program, and overrides the search.
 * - `commands`, `places`: names to look for on the PATH, then full paths.
 * - `probe`: arguments with which a usable copy exits with 0.
 * - `apt`: its Debian packages. `download`: a command to try when those cannot be had.
 */
export const PROGRAMS = {
  scxml: {
    title: "Python with Qt's SCXML interpreter",
    neededBy: 'the SCXML tests',
    setting: 'SCXML_PYTHON',
    commands: ['python3'],
    places: () => ['/usr/bin/python3'],
    probe: ['-c', 'import PySide2.QtScxml'],
    apt: ['python3-pyside2.qtscxml'],
  },
  socketio: {
    title: 'Python with its Socket.IO client',
    neededBy: 'the protocol tests',
    setting: 'SOCKETIO_PYTHON',
    commands: ['python3'],
    places: () => ['/usr/bin/python3'],
    probe: ['-c', 'import socketio, websocket, requests; socketio.Client'],
    apt: ['python3-socketio', 'python3-websocket', 'python3-requests'],
  },
  redis: {
    title: 'Redis 7',
    neededBy: 'the cluster tests',
    setting: 'REDIS_SERVER',
    commands: ['redis-server'],
    probe: ['--version'],
    apt: ['redis-server'],
  },
  nginx: {
    title: 'nginx',
    neededBy: 'the proxy tests',
    setting: 'NGINX_PROGRAM',
    commands: ['nginx'],
    places: () => ['/usr/sbin/nginx'],
    probe: ['-v'],
    apt: ['nginx'],
  },
  haproxy: {
    title: 'HAProxy',
    neededBy: 'the proxy tests',
    setting: 'HAPROXY_PROGRAM',
    commands: ['haproxy'],
    places: () => ['/usr/sbin/haproxy'],
    probe: ['-v'],
    apt: ['haproxy'],
  },
  openssl: {
    title: 'OpenSSL',
    neededBy: 'the proxy tests',
    setting: 'OPENSSL_PROGRAM',
    commands: ['openssl'],
    probe: ['version'],
    apt: ['openssl'],
  },
  chromium: {
    title: 'Chromium',
    neededBy: 'the browser tests',
    setting: 'CHROMIUM',
    // A whole browser builds an address bar for each new page, at nine times the CPU of the shell's page.
    commands: [
      // First, because it is faster than a whole browser.
      'chromium-headless-shell',
      'chromium',
      'chromium-browser',
      'google-chrome',
      'google-chrome-stable',
    ],
    places: () => [
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      '/opt/google/chrome/chrome',
      ...[process.env.PROGRAMFILES, process.env.LOCALAPPDATA]
        .filter(Boolean)
        .map((folder) => join(folder, 'Google/Chrome/Application/chrome.exe')),
      require('playwright-core').chromium.executablePath(),
    ],
    // Ubuntu ships a stub that only asks for a snap. On Windows, the probe would open a window.
    probe: process.platform === 'win32' ? undefined : ['--version'],
    // Charts are laid out for Arial's widths, which Liberation Sans shares.
    apt: ['chromium-headless-shell', 'fonts-liberation'],
    download: () => [
      process.execPath,
      join(dirname(require.resolve('playwright-core/package.json')), 'cli.js'),
      ...['install', '--no-shell', 'chromium'],
    ],
  },
};

const INSTALL_LIMIT_MS = 600_000;

function succeeds([command, ...args], stdio = 'ignore') {
  return spawnSync(command, args, { stdio, timeout: INSTALL_LIMIT_MS }).status === 0;
}

function isUsable(path, { probe }) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile() && (!probe || succeeds([path, ...probe]));
  } catch {
    return false;
  }
}

const onPath = (command) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, command));

/** The program's path, or undefined. */
export function findProgram(program) {
  const chosen = process.env[program.setting];
  const candidates = chosen
    ? [chosen, ...onPath(chosen)]
    : [...program.commands.flatMap(onPath), ...(program.places?.() ?? [])];
  return candidates.find((path) => isUsable(path, program));
}

function aptInstall(packages) {
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  const apt = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  if (!succeeds([...apt, '--version'])) return;
  // One unreachable source fails the update, though the package may come from another.
  succeeds([...apt, 'update'], 'inherit');
  succeeds(
    [...apt, 'install', '-y', '--no-install-recommends', ...packages],
    ['ignore', 'ignore', 'inherit'],
  );
}

/** Finds the program, or else installs it if that can be done without asking for a password. */
export function obtainProgram(program) {
  const present = findProgram(program);
  if (present || process.env[program.setting]) return present;

  console.log(`Installing ${program.title} for ${program.neededBy}…`);
  aptInstall(program.apt);
  if (!findProgram(program) && program.download) succeeds(program.download(), 'inherit');
  return findProgram(program);
}
