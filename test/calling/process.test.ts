import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { builtFile } from '../../common/paths.js';
import { Workspace } from '../../genomics/calling/process/workspace.js';
import { buildOnce } from '../../genomics/calling/reference/build-once.js';
import { temporaryDirectory } from '../support/temporary.js';
import { processesIn } from './support.js';

const PATIENCE = { timeout: 30_000 };

/** A program that starts another, as wrapper scripts do. */
const PARENT_AND_CHILD = ['sh', '-c', 'sleep 600 & wait'];

function runInOwnProcess(code) {
  return spawn(process.execPath, ['--input-type=module', '-e', code], { stdio: 'ignore' });
}

describe('a pipe of programs', () => {
  test('passes arguments as they are, and data through programs and filters', async () => {
    async function* shout(input) {
      for await (const chunk of input) yield chunk.toString().toUpperCase();
    }
    const output = await new Workspace(temporaryDirectory()).run(['echo', 'a; $HOME *'], ['cat'], shout, [
      'cat',
    ]);
    expect(output).toBe('A; $HOME *\n');
  });

  test("records each program's version and arguments, without this machine's folders", async () => {
    const workspace = new Workspace(temporaryDirectory());
    await workspace.run(['samtools', 'dict', workspace.path(await workspace.write('a.fa', ['>a', 'ACGT']))]);
    expect(workspace.programs).toEqual([
      { program: 'samtools', version: expect.stringMatching(/^1\.\d+/), arguments: ['dict', 'a.fa'] },
    ]);
  });

  test("fails with the end of a program's stderr, though the last program succeeds", async () => {
    const failing = ['sh', '-c', 'seq 5000 >&2; echo the last words >&2; exit 3'];
    const error = await new Workspace(temporaryDirectory()).run(failing, ['cat']).catch((caught) => caught);
    expect(error.code).toBe('program_failed');
    expect(error.message).toMatch(/^sh failed with exit code 3\.[^]*5000\nthe last words$/);
    expect(error.message.length).toBeLessThan(2000);
  });

  test('stops the other programs when one fails', async () => {
    const directory = temporaryDirectory();
    await expect(new Workspace(directory).run(PARENT_AND_CHILD, ['false'])).rejects.toThrow(
      /^false failed with exit code 1\.$/,
    );
    await expect.poll(() => processesIn(directory), PATIENCE).toEqual([]);
  });

  test('names a missing program, and a full disk', async () => {
    const workspace = new Workspace(temporaryDirectory());
    await expect(workspace.run(['sleep', '600'], ['no-such-caller'])).rejects.toMatchObject({
      code: 'program_missing',
    });
    await expect(workspace.run(['echo', 'a'], ['tee', '/dev/full'])).rejects.toMatchObject({
      code: 'disk_full',
    });
  });

  test('is killed, with its descendants, by a cancel', async () => {
    const directory = temporaryDirectory();
    const cancel = new AbortController();
    const running = new Workspace(directory, cancel.signal).run(PARENT_AND_CHILD, ['cat']);
    await expect.poll(() => processesIn(directory).length, PATIENCE).toBe(3);
    cancel.abort(new Error('cancelled'));
    await expect(running).rejects.toThrow('cancelled');
    await expect.poll(() => processesIn(directory), PATIENCE).toEqual([]);
  });

  test('does not outlive a worker that is killed without warning', async () => {
    const directory = temporaryDirectory();
    const worker = runInOwnProcess(`
      import { Workspace } from ${JSON.stringify(builtFile('genomics/calling/process/workspace.js'))};
      await new Workspace(${JSON.stringify(directory)}).run(${JSON.stringify(PARENT_AND_CHILD)});`);
    await expect.poll(() => processesIn(directory).length, PATIENCE).toBe(2);
    worker.kill('SIGKILL');
    await expect.poll(() => processesIn(directory), PATIENCE).toEqual([]);
  });
});

describe('an index', () => {
  const fill = async (unfinished) => writeFileSync(join(unfinished, 'index'), 'whole');

  test('is built once when several jobs ask together', async () => {
    const directory = join(temporaryDirectory(), 'bwa');
    let builds = 0;
    const ask = () =>
      buildOnce(directory, (unfinished) => fill(unfinished, builds++)).then(() =>
        readFileSync(join(directory, 'index'), 'utf8'),
      );
    expect(await Promise.all([ask(), ask(), ask()])).toEqual(['whole', 'whole', 'whole']);
    expect(builds).toBe(1);
  });

  test('leaves nothing when its build fails', async () => {
    const cache = temporaryDirectory();
    const failing = (unfinished) => fill(unfinished).then(() => Promise.reject(new Error('out of memory')));
    await expect(buildOnce(join(cache, 'bwa'), failing)).rejects.toThrow('out of memory');
    expect(readdirSync(cache)).toEqual([]);
  });

  test('is built afresh after its builder died', async () => {
    const cache = temporaryDirectory();
    const directory = join(cache, 'bwa');
    const builder = runInOwnProcess(`
      import { buildOnce } from ${JSON.stringify(builtFile('genomics/calling/reference/build-once.js'))};
      await buildOnce(${JSON.stringify(directory)}, () => new Promise(() => setInterval(() => {}, 1000)));`);
    await expect
      .poll(() => readdirSync(cache).some((name) => name.includes('unfinished')), PATIENCE)
      .toBe(true);
    builder.kill('SIGKILL');
    await once(builder, 'exit');
    expect(existsSync(directory)).toBe(false);
    const aMinuteAgo = new Date(Date.now() - 60_000);
    utimesSync(`${directory}.lock`, aMinuteAgo, aMinuteAgo);
    await buildOnce(directory, fill);
    expect(readdirSync(cache)).toEqual(['bwa']);
  });
});
