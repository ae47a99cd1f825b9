import { setImmediate as turn } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { SharedQuery } from '../../storage/shared-query.js';

function heldQueries() {
  const started = [];
  const shared = new SharedQuery(
    (key, callers) => new Promise((resolve, reject) => started.push({ key, callers, resolve, reject })),
  );
  return { shared, started };
}

describe('a shared query', () => {
  it('gives those who ask during a query the next one, each with their place', async () => {
    const { shared, started } = heldQueries();
    const first = shared.ask('a');
    await turn();
    const later = [shared.ask('a'), shared.ask('a')];
    void shared.ask('b');
    await turn();
    expect(started.map(({ key }) => key)).toEqual(['a', 'b']);

    started[0].resolve('old');
    await turn();
    expect(started[2]).toMatchObject({ key: 'a', callers: 2 });
    started[2].resolve('new');
    expect(await first).toEqual({ result: 'old', laterCallers: 0 });
    expect(await Promise.all(later)).toEqual([
      { result: 'new', laterCallers: 1 },
      { result: 'new', laterCallers: 0 },
    ]);
  });

  it('fails only the callers of a query that failed', async () => {
    const { shared, started } = heldQueries();
    const first = shared.ask('a');
    await turn();
    const second = shared.ask('a');
    started[0].reject(new Error('away'));
    await expect(first).rejects.toThrow('away');
    await turn();
    started[1].resolve('back');
    expect((await second).result).toBe('back');
  });
});
