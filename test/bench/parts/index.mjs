import dispatch from './dispatch.mjs';
import event from './event.mjs';
import heap from './heap.mjs';
import idle from './idle.mjs';
import large from './large.mjs';
import latency from './latency.mjs';
import nodes from './nodes.mjs';
import overload from './overload.mjs';
import replication from './replication.mjs';
import riders from './riders.mjs';
import scaling from './scaling.mjs';
import soak from './soak.mjs';

/**
 * A part has `about`, `run(options)`, which resolves to plain data, `figures(result)` and perhaps
 * `table(result)`. One that is `onRequest` stays out of a full run. Its tables go between
 * `<!-- bench:NAME -->` and `<!-- /bench -->` in docs/performance.md.
 */
export const PARTS = {
  replication,
  riders,
  latency,
  event,
  heap,
  idle,
  scaling,
  large,
  overload,
  nodes,
  dispatch,
  soak,
};
