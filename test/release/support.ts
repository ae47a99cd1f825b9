import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export const FIXTURES = join(import.meta.dirname, 'fixtures');

/** `scripts/record-release.js` makes a folder for each. */
export const RELEASES = readdirSync(FIXTURES);

export const recorded = (release, name) =>
  JSON.parse(gunzipSync(readFileSync(join(FIXTURES, release, `${name}.json.gz`))));
