import { readFileSync } from 'node:fs';
import { isMainThread, Worker } from 'node:worker_threads';

// npm only warns about `engines`. The versions there are those whose `require` loads ES modules, as the tools need.
if (!process.features.require_module) {
  const { engines } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'));
  console.error(`Hoistway needs Node ${engines.node}, and this is ${process.version}. Install a newer Node.`);
  process.exit(1);
}

// The library and the dashboard build side by side. Both go through their tools' APIs, which print no
// banner and no notice about Node 20.
if (isMainThread) {
  new Worker(import.meta.filename);
  const { build } = await import('tsdown');
  await build({ logLevel: 'warn' });
} else {
  const { build } = await import('vite');
  await build({ logLevel: 'error' });
}
