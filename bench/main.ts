import { cpus, totalmem } from 'node:os';

interface Benchmark {
  run(args: string[]): Promise<void>;
}

const BENCHMARKS: Record<string, () => Promise<Benchmark>> = {
  annotate: () => import('./annotate/main.js'),
  consequence: () => import('./consequence/main.js'),
  structural: () => import('./structural/main.js'),
  names: () => import('./names/main.js'),
  import: () => import('./import/main.js'),
  classification: () => import('./classification/main.js'),
  'classification-http': () => import('./classification-http/main.js'),
  ranking: () => import('./ranking/main.js'),
  model: () => import('./model/main.js'),
  calling: () => import('./calling/main.js'),
  query: () => import('./query/main.js'),
  cases: () => import('./cases/main.js'),
  carriers: () => import('./carriers/main.js'),
  load: () => import('./load/main.js'),
  service: () => import('./service/main.js'),
  faults: () => import('./faults/main.js'),
};

const [name = 'annotate', ...args] = process.argv.slice(2);
if (!Object.hasOwn(BENCHMARKS, name)) {
  console.error(`usage: npm run bench -- [${Object.keys(BENCHMARKS).join('|')}] [options]`);
  process.exit(2);
}
const memory = Math.round(totalmem() / 2 ** 30);
console.log(`${name}: ${cpus().length} x ${cpus()[0].model}, ${memory} GiB, Node ${process.versions.node}\n`);
await (await BENCHMARKS[name]()).run(args);
