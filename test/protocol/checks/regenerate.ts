import { writeFileSync } from 'node:fs';
import { generate, GENERATED } from './generate';

writeFileSync(GENERATED, await generate());
