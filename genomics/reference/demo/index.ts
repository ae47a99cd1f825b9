import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Assembly } from '../../../common/assembly.js';
import { installBundle, type InstallResult } from '../install.js';
import type { InstallPlan } from '../install/plan.js';
import { stagingDirectory } from '../library.js';
import { demoGenome } from './genome.js';
import { demoSources } from './sources.js';

export { type DemoReads, writeDemoReads, writeDemoVcf } from './samples.js';

/** Installs a small made-up genome that no real variant can match. It never displaces a real bundle. */
export async function installDemoBundle(home: string, assembly: Assembly = 'GRCh38'): Promise<InstallResult> {
  const directory = stagingDirectory(home);
  try {
    const plan: InstallPlan = { assembly, profile: null, synthetic: true, layers: {} };
    for (const [layer, files] of Object.entries(demoSources(demoGenome()))) {
      for (const [name, text] of Object.entries(files)) await writeFile(join(directory, name), text);
      plan.layers[layer] = Object.keys(files).map((name) => ({ location: join(directory, name) }));
    }
    return await installBundle(home, plan);
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}
