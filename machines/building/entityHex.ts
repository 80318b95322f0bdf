/** One spelling for each 64-bit value, reached without ever making it a number. Undefined if it is not one. */
export function canonicalEntity(text: string): string | undefined {
  const digits = /^(?:0x)?0*([0-9a-f]{1,16})$/i.exec(text.trim())?.[1];
  return digits && `0x${digits.toUpperCase().padStart(16, '0')}`;
}

/** Whether a word that someone typed is this entity. It needs its `0x`, since an id such as A is hex too. */
export const namesEntity = (word: string, engineEntity: string | null | undefined): boolean =>
  /^0x/i.test(word) && typeof engineEntity === 'string' && canonicalEntity(word) === engineEntity;
