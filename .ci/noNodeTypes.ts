// @ts-expect-error If a package's types bring Node's along, the engine's check can no longer see Node's globals.
export type NodeTimer = NodeJS.Timeout;
