import { fileError } from './problem';

export const DEFAULT_MAX_FILE_BYTES = 8 * 1024 * 1024;
export const MAX_NESTING = 64;
/** Above what a real file of 8 MB holds. A token costs about 400 bytes of memory while it is parsed. */
export const MAX_TOKENS = 6_000_000;
/** Values that all of a file's aliases may stand for together. */
export const MAX_ALIASED_VALUES = 1_000_000;
export const MAX_PROBLEMS = 100;

export function checkFileSize(bytes: number, maxFileBytes: number, fileName: string): void {
  if (bytes <= maxFileBytes) return;
  const megabytes = maxFileBytes / 1024 / 1024;
  const limit = Number.isInteger(megabytes) ? `${megabytes} MB` : `${maxFileBytes} bytes`;
  throw fileError(
    fileName,
    `The file is over the size limit of ${limit}. Make it smaller, or raise maxFileBytes with --limit or the limits option.`,
  );
}
