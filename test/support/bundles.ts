import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { knowledgeManifest } from '../../bench/support/knowledge.js';
import { PACKAGE_ROOT } from '../../common/paths.js';
import { openBundle } from '../../genomics/reference/bundle.js';
import { installDemoBundle } from '../../genomics/reference/demo/index.js';
import { installManifest } from '../../genomics/reference/install.js';
import { linkTree } from '../../genomics/reference/install/layer-cache.js';
import { bundleDirectory, listBundles, removeBundle, useBundle } from '../../genomics/reference/library.js';
import { sharedData } from './shared-data.js';
import { temporaryDirectory } from './temporary.js';

const CACHE_HOME = join(tmpdir(), `varloom-test-bundles-${userInfo().uid}`);
const CACHE_LIFETIME_MS = 24 * 3600 * 1000;

/**
 * A new home with public test manifests installed, such as `sharedHome('GRCh38', 'GRCh37')`. Layers are cached
 * between runs, and built again when the code of their importer changes. The name `knowledge` gives GRCh38
 * with the sources of `test/manifests/knowledge.json`, which stand in for the rest of a default install.
 */
export async function sharedHome(...manifestNames) {
  const home = temporaryDirectory();
  for (const name of manifestNames) {
    const manifest =
      name === 'knowledge'
        ? knowledgeManifest(temporaryDirectory())
        : sharedData(name.endsWith('.json') ? name : `${name}.manifest.json`);
    const { bundle, directory } = complete(
      await installManifest(CACHE_HOME, manifest, { cacheVariant: importerHash }),
    );
    await linkTree(directory, bundleDirectory(home, bundle.id));
    useBundle(home, bundle.id);
  }
  dropOldBundles();
  return home;
}

export async function sharedBundle(manifestName) {
  const home = await sharedHome(manifestName);
  return openBundle(bundleDirectory(home, listBundles(home)[0].id));
}

/** A new home with the synthetic demo genome. */
export async function demoHome() {
  const home = temporaryDirectory();
  complete(await installDemoBundle(home));
  return home;
}

/**
 * Installs a bundle from texts, keyed by layer, and gives its home. A source is its content,
 * `{ text, name, covers }` with `covers` as BED text, `{ path }`, or a list of those.
 */
export async function toyHome({ assembly = 'GRCh38', home = temporaryDirectory(), ...layers }) {
  complete(await installManifest(home, toyManifest({ assembly, ...layers })));
  return home;
}

export async function toyBundle({ home = temporaryDirectory(), ...layers }) {
  return openBundle(complete(await installManifest(home, toyManifest(layers))).directory);
}

/** Writes the texts and a manifest of them, and gives its path. */
export function toyManifest({ assembly = 'GRCh38', ...layers }) {
  const directory = temporaryDirectory();
  const write = (name, content) => {
    writeFileSync(join(directory, name), content);
    return name;
  };
  const sourcesOf = (layer, given) =>
    [given].flat().map((source, index) => {
      const { text, name, path, covers } =
        typeof source === 'string' || Buffer.isBuffer(source) ? { text: source } : source;
      return {
        path: path ?? write(name ?? `${layer}-${index}.txt`, text),
        covers: covers === undefined ? undefined : write(`${layer}-${index}.covers.bed`, covers),
      };
    });
  const sources = Object.fromEntries(
    Object.entries(layers).map(([layer, given]) => [layer, sourcesOf(layer, given)]),
  );
  return join(directory, write('manifest.json', JSON.stringify({ assembly, sources })));
}

function complete(result) {
  const faults = result.failures.map(({ layer, detail }) => `${layer}: ${detail}`);
  if (faults.length > 0) throw new Error(`Layers failed to build. ${faults.join(' ')}`);
  return result;
}

function importerHash(layerName) {
  const entry =
    layerName === 'fasta' ? 'sequence/build-genome.ts' : `layers/${layerName.replaceAll('_', '-')}/index.ts`;
  const files = new Set([join(PACKAGE_ROOT, 'genomics/reference', entry)]);
  const hash = createHash('sha256');
  for (const file of files) {
    const code = readFileSync(file, 'utf8');
    hash.update(code);
    for (const [, target] of code.matchAll(/^(?:import|export) (?!type )[^;]*?from '(\.[^']*)\.js';/gm)) {
      const imported = resolve(dirname(file), `${target}.ts`);
      if (relative(PACKAGE_ROOT, imported).startsWith('genomics') && existsSync(imported))
        files.add(imported);
    }
  }
  return hash.digest('hex');
}

function dropOldBundles() {
  const isOld = ({ id }) =>
    Date.now() - statSync(bundleDirectory(CACHE_HOME, id)).mtimeMs > CACHE_LIFETIME_MS;
  const old = listBundles(CACHE_HOME).filter((bundle) => !bundle.current && isOld(bundle));
  for (const { id } of old) removeBundle(CACHE_HOME, id);
}
