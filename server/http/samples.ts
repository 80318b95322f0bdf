import { readFile } from 'node:fs/promises';
import { dirname, extname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { RequestHandler } from 'sirv';
import type { Building } from '../../machines/building/building';

const PREFIX = '/sounds/';

/** The files that the building file names, by name. No request or later tuning adds to them. */
export function namedSamples({ profiles }: Building, source: unknown): ReadonlyMap<string, string> {
  const file = source instanceof URL ? fileURLToPath(source) : source;
  if (typeof file !== 'string') return new Map();
  const names = [...profiles.values()].flatMap(({ sounds = {} }) => Object.values(sounds));
  return new Map(names.map((name) => [name, resolve(dirname(file), name)]));
}

function nameIn(url: string): string {
  const [path = ''] = url.split('?');
  try {
    return path.startsWith(PREFIX) ? decodeURIComponent(path.slice(PREFIX.length)) : '';
  } catch {
    return '';
  }
}

export function sampleFiles(samples: ReadonlyMap<string, string>): RequestHandler {
  return ({ url = '', method = '' }, response, next) => {
    const path = samples.get(nameIn(url));
    if (path === undefined || !['GET', 'HEAD'].includes(method)) return void next?.();
    const headers = { 'Content-Type': audioType(path), 'Cache-Control': 'no-cache' };
    readFile(path).then(
      (bytes) => response.writeHead(200, { ...headers, 'Content-Length': bytes.length }).end(bytes),
      () => next?.(),
    );
  };
}

function audioType(path: string): string {
  const extension = extname(path).slice(1).toLowerCase();
  return `audio/${{ mp3: 'mpeg', m4a: 'mp4', opus: 'ogg' }[extension] ?? extension}`;
}
