import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { etag } from 'hono/etag';
import type { Building } from '../../machines/building/building';

const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; frame-ancestors 'none'";

/** Serves the built pages, with `home` at the root, under a policy that lets them load nothing from outside. */
export function dashboardFiles(home: string): Hono {
  const manifest = createRequire(import.meta.url).resolve('hoistway/package.json');
  const root = join(dirname(manifest), 'dist/dashboard');
  const app = new Hono();
  if (!existsSync(root)) return app;
  const files = serveStatic({
    root,
    rewriteRequestPath: (path) =>
      /^\/(index(\.html)?)?$/.test(path) ? home : extname(path) ? path : `${path}.html`,
    onFound(_file, c) {
      c.header('Content-Security-Policy', POLICY);
      c.header(
        'Cache-Control',
        c.req.path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
      );
    },
  });
  app.use(etag({ weak: true }), files);
  return app;
}

/** The path of each sound file that the building file names. No other file is ever served as a sound. */
export function namedSamples({ profiles }: Building, source: unknown): ReadonlyMap<string, string> {
  const file = source instanceof URL ? fileURLToPath(source) : source;
  if (typeof file !== 'string') return new Map();
  const names = [...profiles.values()].flatMap(({ sounds = {} }) => Object.values(sounds));
  return new Map(names.map((name) => [name, resolve(dirname(file), name)]));
}

export function sampleFiles(samples: ReadonlyMap<string, string>): Hono {
  const app = new Hono();
  app.use('/sounds/:name{.+}', async (c, next) => {
    const path = ['GET', 'HEAD'].includes(c.req.method) ? samples.get(c.req.param('name')) : undefined;
    const bytes = path && (await readFile(path).catch(() => null));
    if (!bytes) return next();
    const extension = extname(path).slice(1).toLowerCase();
    return c.body(bytes, 200, {
      'Content-Type': `audio/${{ mp3: 'mpeg', m4a: 'mp4', opus: 'ogg' }[extension] ?? extension}`,
      'Content-Length': String(bytes.length),
      'Cache-Control': 'no-cache',
    });
  });
  return app;
}
