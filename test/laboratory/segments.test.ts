import { afterAll, expect, test } from 'vitest';
import { Random } from '../../common/random.js';
import { countCarriers, findCommonRows } from '../../storage/allele-index/counts.js';
import { searchCalls } from '../../storage/allele-index/search.js';
import { mergeSegments, writeSegment } from '../../storage/allele-index/write.js';
import { Scratch } from '../../storage/scratch.js';
import { readRows } from '../../storage/variant-tables/page.js';
import { VariantTables } from '../../storage/variant-tables/variant-tables.js';
import { makeTable } from '../query/support.js';
import { temporaryDirectory } from '../support/temporary.js';

const tables = new VariantTables(new Scratch(temporaryDirectory()));
afterAll(() => tables.close());

const query = (use) => tables.query(use, 'account');
const workspace = () => ({ directory: temporaryDirectory() });
const SITES = ['1', 'X', 'GL000220.1', 'KI270733.1'].flatMap((chrom) =>
  ['100 . A C', '100 . A G', '200 . AT A', '300 . A ATT'].map((allele) => `${chrom} ${allele}`),
);

/** Jobs of these numbers of samples, with every call that they hold. */
async function randomJobs(random, sizes) {
  const [paths, calls] = [[], []];
  let firstSlot = 0;
  for (const size of sizes) {
    const records = SITES.filter(() => random.next() < 0.8).map((site, rowId) => {
      const genotypes = Array.from({ length: size }, () => random.pick(['0/0', '0/0', './.', '0/1', '1/1']));
      genotypes.forEach((gt, sample) => calls.push({ site, rowId, slot: firstSlot + sample, gt }));
      return `${site} . . . GT:DP ${genotypes.map((gt, sample) => `${gt}:${firstSlot + sample + 1}`).join(' ')}`;
    });
    const { path } = await makeTable(records, { samples: Array.from({ length: size }, (_, at) => `S${at}`) });
    paths.push((await writeSegment({ path, firstSlot, bundle: null }, workspace())).path);
    firstSlot += size;
  }
  return { paths, calls: calls.filter(({ gt }) => gt.includes('1')), slots: [...Array(firstSlot).keys()] };
}

async function allCalls(search) {
  const listed = [];
  let after;
  do {
    const page = await query((sql) => searchCalls(sql, { ...search, limit: 37, after }));
    listed.push(...page.calls);
    after = page.next;
  } while (after);
  return listed
    .map(
      ({ cells, order, genotype }) =>
        `${cells.chrom} ${cells.pos} . ${cells.ref} ${cells.alt} ${order.slot} ${order.rowId} ${genotype.gt} ${genotype.dp}`,
    )
    .sort();
}

test('counts, filter and search agree with a count by hand, before and after merging and deleting', async () => {
  const random = new Random(19);
  const { paths, calls, slots } = await randomJobs(random, [1, 47, 3, 1, 110, 2]);
  const kept = slots.filter((slot) => slot < 48 || slot > 51);
  const merged = [await mergeSegments(paths.slice(0, 4), kept, workspace()), ...paths.slice(4)];
  const table = await makeTable(SITES.map((site) => `${site} . . .`));
  const rows = await table.read((statement) => readRows(statement, [...SITES.keys()]));
  const people = Array.from({ length: 120 }, () => []);
  for (const slot of slots) if (random.next() < 0.9) random.pick(people).push(slot);

  for (const [segments, present] of [
    [paths, slots],
    [merged, kept],
    [[await mergeSegments(merged, kept, workspace())], kept],
  ]) {
    const held = calls.filter(({ slot }) => present.includes(slot));
    const byHand = (site, genotypes) =>
      people.filter((own) =>
        held.some((call) => call.site === site && own.includes(call.slot) && genotypes.includes(call.gt)),
      ).length;
    const expected = SITES.map((site) => ({
      carriers: byHand(site, ['0/1', '1/1']),
      homozygotes: byHand(site, ['1/1']),
    }));
    const population = { paths: segments, people };
    expect(await query((sql) => countCarriers(sql, population, rows))).toEqual(expected);

    const most = expected.map(({ carriers }) => carriers).sort((a, b) => a - b)[8];
    const commonRows = await table.read((statement) =>
      findCommonRows(statement, population, statement.source, most),
    );
    expect((await table.rows({ commonRows })).map(({ row_id }) => row_id)).toEqual(
      [...SITES.keys()].filter((row) => expected[row].carriers <= most),
    );

    for (const chrom of ['X', 'GL000220.1']) {
      const target = { region: { chrom, start: 100, end: 201 } };
      expect(await allCalls({ target, paths: segments, slots })).toEqual(
        held
          .filter(({ site }) => site.startsWith(chrom) && !site.includes(' 300 '))
          .map(({ site, slot, rowId, gt }) => `${site} ${slot} ${rowId} ${gt} ${slot + 1}`)
          .sort(),
      );
    }
  }
}, 120_000);
