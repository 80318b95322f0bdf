import { onTestFinished } from 'vitest';
import { History } from '../../machines/workbench/inspection/history';

/** Subscribes to a feed, and keeps what it says. */
export function record(feed) {
  const seen = { actors: new Map(), steps: [], stopped: [], state: null, history: new History() };
  seen.stop = feed.subscribe(
    (event) => {
      seen.history.add(event);
      if (event.type === 'actor') seen.actors.set(event.actor.id, event.actor);
      else if (event.type === 'step') seen.steps.push(event.step);
      else seen.stopped.push(event.actor);
    },
    (state) => (seen.state = state),
  );
  onTestFinished(seen.stop);
  return seen;
}
