import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { ROLES } from '../../machines/protocol/identity';
import { LIFT_STATES } from '../../machines/protocol/liftSchemas';
import { REFUSALS } from '../../machines/protocol/result';
import type { Service } from '../engine/service';
import type { Activity } from '../engine/logs';

interface Described {
  name: string;
  help: string;
  labelNames: string[];
  registers: Registry[];
}

/** A registry of its own, so that the host's metrics are left alone. Every label comes from a fixed list. */
export function collectMetrics(service: Service, activity: Activity): Registry {
  const registry = new Registry();
  const { events } = service;
  const named = (name: string, help: string, ...labelNames: string[]): Described => ({
    name: `hoistway_${name}`,
    help,
    labelNames,
    registers: [registry],
  });

  new Gauge({
    ...named('lifts', 'Lifts by state.', 'state'),
    collect() {
      for (const state of LIFT_STATES) this.set({ state }, 0);
      for (const { status } of service.lifts()) this.inc({ state: status.state });
    },
  });
  new Gauge({
    ...named('resident_memory_bytes', 'Resident memory of the process.'),
    collect() {
      this.set(process.memoryUsage.rss());
    },
  });

  const sessions = new Gauge(named('sessions', 'Open connections by role.', 'role'));
  for (const role of ROLES) sessions.set({ role }, 0);
  activity.on('connected', ({ role }) => sessions.inc({ role }));
  activity.on('disconnected', ({ role }) => sessions.dec({ role }));

  const requests = new Counter(named('requests_total', 'Requests for a change, by result.', 'result'));
  for (const result of ['ok', ...Object.keys(REFUSALS)]) requests.inc({ result }, 0);
  events.on('answered', (_who, _command, result) =>
    requests.inc({ result: result.ok ? 'ok' : result.reason }),
  );

  const counting = (name: string, help: string): (() => void) => {
    const counter = new Counter(named(name, help));
    return () => counter.inc();
  };
  activity.on(
    'signInRefused',
    counting('sign_ins_refused_total', 'Sign-ins refused, on sockets and routes.'),
  );
  activity.on('violated', counting('violations_total', 'Connections ended over a malformed message.'));
  events.on('storeFailed', counting('store_failures_total', 'Writes that the store refused.'));
  events.on('committed', counting('commits_total', 'Commits that answered requests.'));

  const batches = new Histogram({
    ...named('commit_requests', 'Requests that shared one commit.'),
    buckets: [1, 2, 5, 10, 50, 100, 500],
  });
  events.on('committed', (count) => batches.observe(count));

  const lateness = new Histogram({
    ...named('deadline_lateness_seconds', 'How long after a deadline the server woke for it.'),
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
  });
  events.on('woke', (lateMs) => lateness.observe(lateMs / 1000));
  return registry;
}
