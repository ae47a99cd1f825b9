import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const made = [];

afterAll(() => {
  for (const directory of made.splice(0)) rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
});

/** A new empty folder, removed when the test file ends. */
export function temporaryDirectory() {
  made.push(mkdtempSync(join(tmpdir(), 'varloom-test-')));
  return made.at(-1);
}
