// Bundles a built entry as a game's bundler would. Run by itself, it prints the client's and the engine's sizes.
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

const inPackage = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export async function bundleForBrowser(entry, external = []) {
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      rolldownOptions: { input: inPackage(entry), external, preserveEntrySignatures: 'strict' },
    },
  });
  const chunks = output.filter(({ type }) => type === 'chunk');
  const code = chunks.map((chunk) => chunk.code).join('\n');
  const modules = chunks.flatMap(({ moduleIds }) => moduleIds).map((id) => id.replaceAll('\\', '/'));
  const packages = new Set(
    modules.flatMap((id) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id)?.[1] ?? []),
  );
  return { modules, packages: [...packages].sort(), gzippedBytes: gzipSync(code, { level: 9 }).length };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const whole = await bundleForBrowser('dist/client.js');
  const own = await bundleForBrowser('dist/client.js', ['socket.io-client']);
  const kilobytes = ({ gzippedBytes }) => `${(gzippedBytes / 1000).toFixed(1)} KB`;
  console.log(`hoistway/client, minified and gzipped: ${kilobytes(own)} beyond socket.io-client`);
  console.log(`With it: ${kilobytes(whole)}. Other packages in it: ${own.packages.join(', ')}`);
  const engine = await bundleForBrowser('dist/engine.js');
  console.log(
    `hoistway/engine, likewise: ${kilobytes(engine)}. Packages in it: ${engine.packages.join(', ')}`,
  );
}
