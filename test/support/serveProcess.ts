import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

/** Runs the built `hoistway serve` in `folder` or an empty one, until it has printed its link. */
export async function serveProcess(args = [], env = {}, cli = 'dist/cli.js', folder = undefined) {
  const cwd = folder ?? mkdtempSync(join(tmpdir(), 'hoistway-serve-'));
  const child = spawn(process.execPath, [resolve(cli), 'serve', '--port', '0', ...args], {
    cwd,
    env: { ...process.env, HOISTWAY_TOKEN: '', ...env },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (chunk) => (output.stdout += chunk));
  child.stderr.on('data', (chunk) => (output.stderr += chunk));
  const exited = once(child, 'close').then(([code]) => code);
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
    if (!folder) rmSync(cwd, { recursive: true });
  });
  await Promise.race([once(child.stdout, 'data'), exited]);
  const link = URL.canParse(output.stdout.trim()) ? new URL(output.stdout.trim()) : null;
  const token = new URLSearchParams(link?.hash.slice(1)).get('token');
  return { child, cwd, output, exited, url: link?.origin, token };
}
