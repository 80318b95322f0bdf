/** Peers that go on asking, and read nothing. Their connections hold the oracle. */
export const unreadLinks = ({ random }) => ({
  mustHappen: ['full link'],
  faults: [(_, peer) => peer.line?.stopReading(random.pick([1000, 4000, 15_000]))],
});
