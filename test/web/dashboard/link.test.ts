import { expect, test, vi } from 'vitest';
import { reactive } from 'vue';
import { VirtualClock } from '../../support/virtualClock';
import { impairedLink } from '../../../web/dashboard/shell/link/impairedLink';
import { watchedLink } from '../../../web/dashboard/shell/link/watchedLink';

function wrapped(wrap) {
  const clock = new VirtualClock();
  const lines = [];
  const open = (far) => lines[lines.push({ far, send: vi.fn(), close: vi.fn() }) - 1];
  const heard = [];
  const lost = vi.fn();
  const link = wrap(open, clock)({ subscription: vi.fn(), message: (name) => heard.push(name), lost });
  return { clock, lines, heard, lost, link };
}

test('latency is half each way, and nothing overtakes when it is taken off', () => {
  const impairment = reactive({ latencyMs: 400, dropped: false });
  const { clock, lines, heard, link } = wrapped((open, time) => impairedLink(open, time, impairment));
  link.send('clock', null);
  lines[0].far.message('first');
  impairment.latencyMs = 0;
  lines[0].far.message('second');
  clock.advance(199);
  expect([heard, lines[0].send.mock.calls]).toEqual([[], []]);
  clock.advance(1);
  expect(heard).toEqual(['first', 'second']);
  expect(lines[0].send).toHaveBeenCalledOnce();
});

test('what was under way when the link dropped never arrives', () => {
  const impairment = reactive({ latencyMs: 400, dropped: false });
  const { clock, lines, heard, link } = wrapped((open, time) => impairedLink(open, time, impairment));
  link.send('clock', null);
  lines[0].far.message('late');
  impairment.dropped = true;
  impairment.dropped = false;
  clock.advance(1000);
  expect([heard, lines[1].send.mock.calls]).toEqual([[], []]);
});

test('a link that answers is kept, and a silent one is replaced within four seconds', () => {
  const { clock, lines, lost } = wrapped((open, time) => watchedLink(open, time, vi.fn()));
  lines[0].far.message('sync');
  lines[0].send.mockImplementation((_name, _payload, answer) => answer(0));
  clock.advance(60_000);
  expect(lost).not.toHaveBeenCalled();
  lines[0].send.mockImplementation(vi.fn());
  clock.advance(4000);
  expect(lost).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ reason: 'unavailable' }), false);
  expect(lines.map(({ close }) => close.mock.calls.length)).toEqual([1, 0]);
});
