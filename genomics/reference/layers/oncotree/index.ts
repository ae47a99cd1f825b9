import { z } from 'zod';
import { nameKey } from '../../../phenotype/words.js';
import { JsonFile } from '../../json-file.js';
import type { Layer, SourceReport } from '../../layer.js';
import { readJson } from '../../sources/json-source.js';
import { download } from './download.js';

export interface OncotreeType {
  code: string;
  name: string;
  tissue: string;
  /** The names of the broader types, the nearest first, without the tissue. */
  broader: string[];
}

export interface OncotreeReader {
  types(): readonly OncotreeType[];
  /** By its code in any letter case, or by its name in any spelling and word order. */
  find(text: string): OncotreeType | null;
}

const treeNode = z.object({
  code: z.string(),
  name: z.string(),
  get children() {
    return z.record(z.string(), treeNode);
  },
});

const TYPES = new JsonFile<OncotreeType[]>('oncotree.json');

function typesUnder(
  { children }: z.output<typeof treeNode>,
  tissue: string,
  broader: string[],
): OncotreeType[] {
  return Object.values(children).flatMap((child) => [
    { code: child.code, name: child.name, tissue, broader },
    ...typesUnder(child, tissue, [child.name, ...broader]),
  ]);
}

/** OncoTree's tumour types, from its nested JSON. */
export const oncotreeLayer: Layer<OncotreeReader> = {
  name: 'oncotree',
  version: 1,
  download,
  async build({ sources, directory }) {
    const byCode = new Map<string, OncotreeType>();
    const reports: SourceReport[] = [];
    for (const source of sources) {
      const tree = await readJson(source, z.object({ TISSUE: treeNode }));
      const types = Object.values(tree.TISSUE.children).flatMap((tissue) =>
        typesUnder(tissue, tissue.name, []),
      );
      for (const type of types) if (!byCode.has(type.code)) byCode.set(type.code, type);
      const release = /\d{4}_\d\d_\d\d/.exec(source.name)?.[0].replaceAll('_', '-') ?? null;
      reports.push({ release, records: types.length });
    }
    await TYPES.write(directory, [...byCode.values()]);
    return reports;
  },
  open({ directory }) {
    const stored = TYPES.lazily(directory, (types) => {
      const byName = new Map<string, OncotreeType | null>();
      // A name that two tissues share means neither.
      for (const type of types) byName.set(nameKey(type.name), byName.has(nameKey(type.name)) ? null : type);
      return { types, byName, byCode: new Map(types.map((type) => [type.code, type])) };
    });
    return {
      types: () => stored().types,
      find: (text) =>
        stored().byCode.get(text.trim().toUpperCase()) ?? stored().byName.get(nameKey(text)) ?? null,
    };
  },
};
