import type { ChartStep, ServerMessages, Subject } from '../../machines/protocol/messages';
import type { ClientLink } from './link';

interface Watch {
  readonly subject: Subject;
  readonly listener: (step: ChartStep) => void;
}

export class ChartWatches {
  private readonly watches = new Set<Watch>();

  constructor(private readonly link: ClientLink) {}

  add({ kind, id }: Subject, listener: Watch['listener']): () => void {
    const watch = { subject: { kind, id }, listener };
    this.watches.add(watch);
    this.announce();
    return () => {
      this.watches.delete(watch);
      this.announce();
    };
  }

  announce(): void {
    this.link.send(
      'watchCharts',
      [...this.watches].map(({ subject }) => subject),
    );
  }

  deliver({ subject, step }: ServerMessages['chart']): void {
    for (const watch of this.watches) {
      if (watch.subject.kind === subject.kind && watch.subject.id === subject.id) watch.listener(step);
    }
  }
}
