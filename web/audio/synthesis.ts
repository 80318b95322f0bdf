import type { SoundName } from '../../machines/lift/profile';
import {
  ease,
  noiseBand,
  partials,
  renderLoop,
  renderShot,
  rumble,
  sine,
  strike,
  type Signal,
} from './signals';

/** `seconds` is the length of the motion, for the sounds that follow one. */
type Recipe = (sampleRate: number, seconds: number) => Float32Array;

/** A contactor pulls in, and its contacts bounce once. */
function relay(rate: number, level: number): Signal {
  const ring = strike(0, [
    [410, 0.5, 0.018],
    [1270, 0.45, 0.01],
    [2190, 0.3, 0.007],
    [3470, 0.16, 0.004],
  ]);
  const snap = noiseBand(rate, 1700, 1);
  const clack = (t: number, noise: number): number =>
    t < 0 ? 0 : 0.8 * ring(t) + 0.3 * noise * Math.exp(-t / 0.006);
  return (t) => {
    if (t > 0.25) return 0;
    const noise = snap(t);
    return level * (clack(t, noise) + 0.45 * clack(t - 0.021, noise));
  };
}

/** Something heavy meets a rubber stop. */
const thud = (at: number, hertz: number, level: number): Signal =>
  strike(at, [
    [hertz, level, 0.07],
    [hertz * 1.83, level * 0.6, 0.045],
    [hertz * 3.4, level * 0.35, 0.025],
    [hertz * 7.1, level * 0.15, 0.012],
  ]);

/** A small motor that runs up and down once. Its pitch follows its speed, which is half a sine. */
function drive(seconds: number, topHertz: number, body: Signal): Signal {
  return (t) => {
    const share = Math.min(1, t / seconds);
    const cycles = topHertz * (0.5 * t + (0.5 * seconds * (1 - Math.cos(Math.PI * share))) / Math.PI);
    const whine = 0.022 * sine(cycles) + 0.012 * sine(2 * cycles) + 0.006 * sine(5 * cycles);
    return sine(share / 2) * (whine + body(t) * (1 + 0.35 * sine(cycles / 19)));
  };
}

function door(topHertz: number, stopLevel: number): Recipe {
  return (rate, seconds) => {
    const [rollers, track] = [rumble(rate, 330), noiseBand(rate, 1500, 3)];
    const slide = drive(seconds, topHertz, (t) => 0.04 * rollers(t) + 0.008 * track(t));
    const [latch, stop] = [relay(rate, 0.12), thud(Math.max(0, seconds - 0.1), 92, stopLevel)];
    return renderShot(rate, seconds + 0.25, (t) => latch(t) + slide(t) + stop(t));
  };
}

export const RECIPES: Record<SoundName, Recipe> = {
  // The machine room: mains hum in a transformer, and a cooling fan.
  working(rate) {
    const hum = partials([
      [50, 0.012],
      [100, 0.024],
      [200, 0.011],
      [300, 0.007],
      [500, 0.002],
    ]);
    const fan = rumble(rate, 420);
    return renderLoop(rate, 2, hum, (t) => 0.008 * fan(t) * (1 + 0.2 * sine(23 * t)));
  },

  // At cruise speed: the motor's orders, the gear mesh with its side bands, guide rollers and air.
  travel(rate) {
    const motor = partials([
      [58, 0.05],
      [116, 0.06],
      [174, 0.04],
      [232, 0.022],
      [348, 0.02],
      [464, 0.008],
      [667, 0.005],
      [696, 0.014],
      [725, 0.005],
      [1392, 0.005],
      [2088, 0.002],
    ]);
    const [rails, air] = [rumble(rate, 110), rumble(rate, 750)];
    const tone: Signal = (t) => motor(t) * (1 + 0.06 * sine(7 * t));
    return renderLoop(rate, 3, tone, (t) => 0.04 * rails(t) + 0.014 * air(t));
  },

  // The contactor, the brake lifting, and the ropes taking the load.
  departure(rate) {
    const [contactor, brake, ropes] = [relay(rate, 0.28), thud(0.09, 66, 0.22), rumble(rate, 160)];
    const strain: Signal = (t) => 0.06 * ropes(t) * ease((t - 0.09) / 0.1) * Math.exp(-t / 0.25);
    return renderShot(rate, 0.9, (t) => contactor(t) + brake(t) + strain(t));
  },

  // The slow-down relay, and the drive's whine falling as it takes the energy back.
  braking(rate) {
    const [contactor, shoes] = [relay(rate, 0.2), noiseBand(rate, 1900, 5)];
    return renderShot(rate, 1.3, (t) => {
      const cycles = 980 * t - 210 * t * t;
      const fall =
        0.014 * sine(cycles) + 0.007 * sine(1.5 * cycles) + 0.004 * sine(2 * cycles) + 0.012 * shoes(t);
      return contactor(t) + fall * ease(t / 0.12) * ease((1.3 - t) / 1.1);
    });
  },

  doorOpen: door(290, 0.09),
  doorClose: door(250, 0.2),

  // A struck gong. Its modes are inharmonic, the high ones die first, and a close pair beats.
  arrival(rate) {
    const bell = strike(0, [
      [440, 0.03, 0.6],
      [880, 0.15, 0.55],
      [882.6, 0.06, 0.6],
      [1052, 0.03, 0.35],
      [1771, 0.04, 0.3],
      [2429, 0.05, 0.2],
      [3610, 0.018, 0.11],
      [4752, 0.014, 0.06],
    ]);
    return renderShot(rate, 2.6, (t) => bell(t) * ease((2.6 - t) / 0.8));
  },

  // A screw jack.
  box(rate, seconds) {
    const screw = rumble(rate, 240);
    const jack = drive(seconds, 170, (t) => 0.04 * screw(t));
    const [start, stop] = [relay(rate, 0.18), thud(Math.max(0, seconds - 0.1), 78, 0.16)];
    return renderShot(rate, seconds + 0.25, (t) => start(t) + 1.5 * jack(t) + stop(t));
  },

  // A catch, and a gas strut.
  boxDoor(rate, seconds) {
    const gas = noiseBand(rate, 2600, 2);
    const strut = drive(seconds, 430, (t) => 0.016 * gas(t));
    const [latch, stop] = [relay(rate, 0.24), thud(Math.max(0, seconds - 0.1), 140, 0.1)];
    return renderShot(rate, seconds + 0.25, (t) => latch(t) + strut(t) + stop(t));
  },

  // Two bursts of a panel buzzer.
  refusal(rate) {
    const buzz = partials([1, 2, 3, 5, 7, 9].map((order) => [185 * order, 0.13 / order]));
    const burst: Signal = (t) => ease(t / 0.004) * ease((0.11 - t) / 0.015);
    return renderShot(rate, 0.32, (t) => buzz(t) * (burst(t) + burst(t - 0.16)));
  },

  // The door buzzer: a reed, higher than the panel's, that sounds twice a second.
  buzzer(rate) {
    const reed = partials([1, 2, 3, 5, 7].map((order) => [520 * order, 0.1 / order]));
    return renderShot(rate, 0.5, (t) => reed(t) * ease(t / 0.006) * ease((0.34 - t) / 0.02));
  },

  // An electric bell. Its clapper strikes 18 times a second, and the gong never dies away between blows.
  alarm(rate) {
    const gong = partials([
      [740, 0.09],
      [743, 0.03],
      [1690, 0.07],
      [2810, 0.04],
      [4130, 0.02],
    ]);
    const clapper = noiseBand(rate, 2400, 2);
    const blow = (t: number, decay: number): number => {
      const since = (t * 18) % 1;
      return ease(since / 0.03) * (1 - since) ** decay;
    };
    const tone: Signal = (t) => gong(t) * (0.4 + 0.6 * blow(t, 2));
    return renderLoop(rate, 1, tone, (t) => 0.02 * clapper(t) * blow(t, 12));
  },
};
