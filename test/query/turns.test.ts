import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Turns } from '../../common/turns.js';

vi.mock('node:timers/promises', () => ({ setTimeout: vi.fn(async () => {}) }));

test("an account waits behind its own work, and not in another's way", async () => {
  const turns = new Turns({ inAll: 2, perAccount: 1, waiting: 2, noun: 'exports' });
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const busy = [1, 2, 3].map(() => turns.take('busy', () => held));
  await expect(turns.take('busy', () => held)).rejects.toMatchObject({ code: 'unavailable' });
  expect(await turns.take('other', async () => 'served')).toBe('served');
  release('done');
  expect(await Promise.all(busy)).toEqual(['done', 'done', 'done']);
});

/** The rests of an account that asks for all its turns at once. Each takes 400 ms of a made-up clock. */
async function restsOf(count, { besideAnother }) {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  sleep.mockClear();
  const turns = new Turns({ inAll: 2, perAccount: 1, waiting: 20, noun: 'queries' });
  const work = async () => {
    if (besideAnother) await turns.take('other', async () => {});
    vi.advanceTimersByTime(400);
  };
  await Promise.all(Array.from({ length: count }, () => turns.take('busy', work)));
  return sleep.mock.calls.flat();
}

test('an account rests between turns only if it has long been insistent beside another', async () => {
  expect(await restsOf(10, { besideAnother: true })).toEqual([400, 400, 400]);
  expect(await restsOf(10, { besideAnother: false })).toEqual([]);
  expect(await restsOf(5, { besideAnother: true })).toEqual([]);
});
