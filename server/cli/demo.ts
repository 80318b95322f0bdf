import { fileURLToPath } from 'node:url';

/** The build copies these files to the top of `dist`, where this module's code lands too. */
export const DEMO_BUILDING_PATH = fileURLToPath(new URL('demo.yaml', import.meta.url));
export const DEMO_LEVEL_PATH = fileURLToPath(new URL('demoLevel.yaml', import.meta.url));
