/** Operators share one identity, and the server tells their tabs apart by a key after `#`. */
export const riderName = (id: string): string => id.replace(/#(\w{3})\w{3}$/, ' $1');
