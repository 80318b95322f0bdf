/** Nine decimals: three floors of 3.3 m make 9.9, and no length is too small to divide by. Never -0. */
export const tidy = (value: number): number => Math.round(value * 1e9) / 1e9 + 0;
