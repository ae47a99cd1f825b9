import { ASSEMBLIES } from '../../common/assembly.js';
import { openBundle } from '../../genomics/reference/bundle.js';
import { installManifest } from '../../genomics/reference/install.js';
import { benchDirectory, truthData } from '../support/measure.js';
import { type Outcome, scoreNames } from './score.js';

const OUTCOMES: Outcome[] = ['right', 'refused', 'wrong_with_warning', 'wrong_in_silence'];

/** Scores HGVS resolution against the public truth sets. `--misses` lists every name that was not right. */
export async function run(args: string[]): Promise<void> {
  const table = [];
  for (const assembly of ASSEMBLIES) {
    const { directory } = await installManifest(
      benchDirectory('home'),
      truthData(`${assembly}.manifest.json`),
    );
    const scored = scoreNames(openBundle(directory), truthData('truth/hgvs'));
    for (const group of ['installed', 'other_version']) {
      const names = scored.filter((name) => name.group === group);
      const counts = Object.fromEntries(
        OUTCOMES.map((outcome) => [outcome, names.filter((name) => name.outcome === outcome).length]),
      );
      const share = `${((100 * counts.right) / names.length).toFixed(2)}%`;
      table.push({ assembly, group, names: names.length, share, ...counts });
    }
    if (!args.includes('--misses')) continue;
    for (const miss of scored.filter(({ outcome }) => outcome !== 'right')) {
      console.log([assembly, miss.group, miss.outcome, miss.set, miss.name, miss.note].join('\t'));
    }
  }
  console.table(table);
}
