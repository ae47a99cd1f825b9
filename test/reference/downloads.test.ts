import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DOWNLOADS } from '../../genomics/reference/providers/index.js';

const scopes = ['GRCh38', 'GRCh37'].flatMap((assembly) =>
  ['panel', 'exome', 'genome'].map((extent) => ({
    assembly,
    extent,
    coding: [],
    loci: undefined,
    added: [],
  })),
);

test.each([...DOWNLOADS])('%s comes over HTTPS, or with Varloom', (_, download) => {
  const locations = scopes.flatMap((scope) => download.sources(scope).map(({ location }) => location));
  expect(locations).not.toEqual([]);
  expect(locations.filter((location) => !location.startsWith('https://') && !existsSync(location))).toEqual(
    [],
  );
});

test('no profile installs non-commercial data unasked', () => {
  const restricted = [...DOWNLOADS.values()].filter(({ licence }) => /^non-commercial|\bNC\b/.test(licence));
  expect(restricted.length).toBeGreaterThan(1);
  for (const { profiles } of restricted) expect(profiles).toEqual([]);
});
