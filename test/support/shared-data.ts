import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe } from 'vitest';
import { PACKAGE_ROOT } from '../../common/paths.js';

const DATA_ROOT = resolve(process.env.VARLOOM_TEST_DATA || join(PACKAGE_ROOT, '../shared/data'));

export const hasSharedData = existsSync(join(DATA_ROOT, 'GRCh38.manifest.json'));

export function sharedData(...path) {
  return join(DATA_ROOT, ...path);
}

/** A suite that reads the public test data in place. Without the data it is skipped, and says so. */
export function describeWithData(name, body) {
  if (hasSharedData) describe(name, body);
  else describe(name, (test) => test.skip(`skipped: no public test data at ${DATA_ROOT}`));
}
