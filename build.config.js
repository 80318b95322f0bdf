import { isMainThread, Worker } from 'node:worker_threads';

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
