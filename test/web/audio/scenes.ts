export const FRAME_MS = 1000 / 60;

export function sceneOf(rig) {
  const { view } = rig;
  return {
    lifts: [{ ...view, shownSpeed: view.speed, shownPosition: view.cabinPosition }],
    compartments: rig.world.compartments.has('box') ? [rig.box] : [],
  };
}

/** Plays a real world at 60 frames a second. `steps` maps milliseconds to what is done then. */
export function film(rig, untilMs, steps = {}) {
  const due = Object.entries(steps);
  const frames = [];
  for (let index = 0; index * FRAME_MS < untilMs; index++) {
    const atMs = index * FRAME_MS;
    while (due.length > 0 && Number(due[0][0]) <= atMs) {
      const [instant, step] = due.shift();
      step(rig.advanceTo(Number(instant)));
    }
    frames.push({ atMs, scene: sceneOf(rig.advanceTo(atMs)) });
  }
  return frames;
}
