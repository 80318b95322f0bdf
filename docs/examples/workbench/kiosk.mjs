const PRICE_CENTS = 200;
const PATIENCE_MS = 5000;

/** The kiosk as it ships: written by hand, with no statechart in it. */
export class Kiosk {
  screen = 'idle';
  credit = 0;
  #hardware;
  #timer;

  constructor(hardware) {
    this.#hardware = hardware;
  }

  insert(cents) {
    const open = this.screen === 'idle' || this.screen === 'paying';
    if (!open || (cents !== 50 && cents !== 100)) return;
    clearTimeout(this.#timer);
    this.credit += cents;
    if (this.credit >= PRICE_CENTS) {
      this.#print();
    } else {
      this.screen = 'paying';
      this.#timer = setTimeout(() => this.cancel(), PATIENCE_MS);
    }
  }

  cancel() {
    if (this.screen !== 'paying') return;
    clearTimeout(this.#timer);
    this.#refund();
    this.screen = 'idle';
  }

  repair() {
    if (this.screen === 'jammed') this.screen = 'idle';
  }

  async #print() {
    this.screen = 'printing';
    try {
      await this.#hardware.print();
      this.credit = 0;
      this.screen = 'idle';
    } catch {
      this.#refund();
      this.screen = 'jammed';
    }
  }

  #refund() {
    this.#hardware.payOut(this.credit);
    this.credit = 0;
  }
}
