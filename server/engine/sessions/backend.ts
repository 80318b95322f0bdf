import type { Authority } from '../authority';
import type { Visitor } from '../service';
import { systemClock } from '../systemClock';
import { TrafficRunner } from '../traffic/trafficRunner';
import { Riders } from '../world/riders/riders';
import type { RiderSettings } from '../world/riders/settings';
import type { ServerLink } from './link';
import { Replication } from './replication';
import { RideHub } from './rideHub';
import { LocalRoute, Session } from './session';

/** An authority with all that its sessions share. */
export class Backend {
  readonly rides: RideHub | null;
  private readonly replication: Replication;
  private readonly traffic: TrafficRunner;

  constructor(
    readonly authority: Authority,
    riders: RiderSettings | null,
  ) {
    this.rides = riders && new RideHub(new Riders(authority.world, riders), authority);
    this.traffic = new TrafficRunner(authority, (callback) => void systemClock.after(0, callback));
    this.replication = new Replication(authority);
  }

  connect(link: ServerLink, { identity, subscription }: Visitor): Session {
    const { authority, replication, rides, traffic } = this;
    return new Session(
      link,
      identity,
      new LocalRoute({ authority, replication, rides, traffic }, link, identity, subscription),
    );
  }

  stop(): void {
    this.rides?.stop();
    this.traffic.close();
    this.authority.stop();
  }
}
