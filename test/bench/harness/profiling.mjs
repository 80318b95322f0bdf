import { writeFile } from 'node:fs/promises';
import { Session } from 'node:inspector/promises';

let profiler;

/** For a child process to `serve`. */
export const profiling = {
  async startProfile() {
    profiler = new Session();
    profiler.connect();
    await profiler.post('Profiler.enable');
    await profiler.post('Profiler.setSamplingInterval', { interval: 250 });
    await profiler.post('Profiler.start');
  },
  async writeProfile(file) {
    const { profile } = await profiler.post('Profiler.stop');
    await writeFile(file, JSON.stringify(profile));
  },
};
