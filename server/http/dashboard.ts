import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import sirv, { type RequestHandler } from 'sirv';

const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; frame-ancestors 'none'";

/** Serves the built dashboard, under a policy that lets it load nothing from outside. */
export function dashboardFiles(): RequestHandler {
  const folder = join(
    dirname(createRequire(import.meta.url).resolve('hoistway/package.json')),
    'dist/dashboard',
  );
  if (!existsSync(folder)) return (_request, _response, next) => void next?.();
  return sirv(folder, {
    etag: true,
    setHeaders(response, path) {
      response.setHeader('Content-Security-Policy', POLICY);
      response.setHeader(
        'Cache-Control',
        path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
      );
    },
  });
}
