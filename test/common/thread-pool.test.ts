import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { builtFile } from '../../common/paths.js';
import { ThreadPool } from '../../common/thread-pool.js';
import { temporaryDirectory } from '../support/temporary.js';

function poolOfOne(options = {}) {
  const path = join(temporaryDirectory(), 'tasks.mjs');
  writeFileSync(
    path,
    `import { taskHandler } from '${pathToFileURL(builtFile('common/thread-tasks.js'))}';
    import { threadId } from 'node:worker_threads';
    const { stack } = new Error();
    export default taskHandler({
      loadedBy: async () => () => stack,
      thread: async () => () => threadId,
      echo: async () => (input) => input,
      spin: async () => (_, { onProgress }) => { for (;;) onProgress(0); },
      hang: async () => (_, { onProgress }) => { for (onProgress(0); ; ); },
      hoard: async () => () => { for (const kept = []; ; ) kept.push(Array(10000).fill(0)); },
    });`,
  );
  const pool = new ThreadPool(relative(builtFile(''), path), 1, options);
  onTestFinished(() => pool.close());
  return pool;
}

/** Resolves once a task that never ends holds the pool's thread. */
function occupy(pool, task) {
  const controller = new AbortController();
  return new Promise((resolve) => {
    const ended = pool
      .run(task, null, { signal: controller.signal, onProgress: () => resolve({ controller, ended }) })
      .catch((error) => error.message);
  });
}

test('a cancelled task stops by itself, and its thread is kept', async () => {
  const pool = poolOfOne();
  const thread = await pool.run('thread', null);
  const { controller, ended } = await occupy(pool, 'spin');
  controller.abort(new Error('stop'));
  expect([await ended, await pool.run('thread', null)]).toEqual(['stop', thread]);
});

test('a cancelled task that hangs is ended, and the one behind it still runs', async () => {
  const pool = poolOfOne();
  const { controller, ended } = await occupy(pool, 'hang');
  const waiting = pool.run('echo', 'next');
  controller.abort(new Error('stop'));
  expect(await Promise.all([ended, waiting])).toEqual(['stop', 'next']);
});

test('a waiting task is cancelled without waiting for its turn', async () => {
  const pool = poolOfOne();
  await occupy(pool, 'spin');
  const controller = new AbortController();
  const waiting = pool.run('echo', 'never', { signal: controller.signal });
  controller.abort(new Error('stop'));
  await expect(waiting).rejects.toThrow('stop');
});

test('a thread loads its module without require(), during which ending it would abort the process', async () => {
  expect(await poolOfOne().run('loadedBy', null)).not.toContain('modules/cjs/loader');
});

test('a task that outgrows its memory fails alone', async () => {
  const pool = poolOfOne({ megabytes: 32 });
  const [hoarder, waiting] = await Promise.allSettled([pool.run('hoard', null), pool.run('echo', 'next')]);
  expect([hoarder.reason.code, waiting.value]).toEqual(['ERR_WORKER_OUT_OF_MEMORY', 'next']);
});
