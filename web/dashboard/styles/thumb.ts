/** The least size of a target on a touch screen, as in base.css, for layouts that are computed. Else 0. */
export const THUMB_PX = typeof matchMedia === 'function' && matchMedia('(pointer: coarse)').matches ? 44 : 0;
