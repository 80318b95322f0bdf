const COMPLETE = { cover: 'complete', walks: 5 };

/** How each chart's file is generated. The complete suites of the first two are too long to keep as text. */
export const FROZEN = { cabin: {}, service: {}, door: COMPLETE, compartment: COMPLETE, rider: COMPLETE };
