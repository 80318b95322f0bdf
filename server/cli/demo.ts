import { fileURLToPath } from 'node:url';

/** The build copies the file to the top of `dist`, where this module's code lands too. */
export const DEMO_BUILDING_PATH = fileURLToPath(new URL('demo.yaml', import.meta.url));
