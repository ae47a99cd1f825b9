import { codingLength, type Transcript, withoutVersion } from '../../../consequence/transcript.js';
import { firstLines } from '../../../formats/text/lines.js';
import { tableRows } from '../../../formats/text/rows.js';
import { JsonFile } from '../../json-file.js';
import type { BuildContext, Layer, Source, SourceReport } from '../../layer.js';
import { download } from './download.js';

export interface Domain {
  name: string;
  /** Residues, from 1, with both ends included. */
  first: number;
  last: number;
}

export interface DomainsReader {
  /** Null where no source describes this transcript's protein, which is not the same as having no domain. */
  of(transcript: Transcript): readonly Domain[] | null;
}

interface Protein {
  /** Where the source states it. A transcript whose protein has another length is numbered differently. */
  length: number | null;
  domains: Domain[];
}

interface Entry extends Protein {
  transcripts: string[];
}

const PROTEINS = new JsonFile<[transcript: string, Protein][]>('domains.json');
const UNIPROT_COLUMNS = ['MANE-Select', 'Length', 'Domain [FT]'];
const UNIPROT_FEATURE = /(?:DOMAIN|DNA_BIND|ZN_FING) <?(\d+)\.\.>?(\d+)(?:; \/note="([^"]*)")?/g;

async function* uniprotEntries(source: Source): AsyncGenerator<Entry> {
  for await (const row of tableRows(source, { required: UNIPROT_COLUMNS })) {
    const features = Object.values(row).join('; ').matchAll(UNIPROT_FEATURE);
    yield {
      transcripts: row['MANE-Select'].match(/ENST\d+/g) ?? [],
      length: Number(row.Length),
      domains: Array.from(features, ([, first, last, name = 'DNA-binding']) => ({
        name,
        first: Number(first),
        last: Number(last),
      })),
    };
  }
}

async function* tableEntries(source: Source): AsyncGenerator<Entry> {
  for await (const row of tableRows(source, { required: ['start', 'end', 'name'] })) {
    const [first, last] = [Number(row.start), Number(row.end)];
    const transcripts = [row.Ensembl_nuc, row.RefSeq_nuc].filter(Boolean).map(withoutVersion);
    const isRange = first >= 1 && last >= first;
    yield {
      transcripts: isRange ? transcripts : [],
      length: null,
      domains: [{ name: row.name, first, last }],
    };
  }
}

async function build({ sources, directory }: BuildContext): Promise<SourceReport[]> {
  const proteins = new Map<string, Protein>();
  const reports: SourceReport[] = [];
  for (const source of sources) {
    const [header = ''] = await firstLines(source, 1);
    const isUniprot = header.includes('Domain [FT]');
    const settledEarlier = new Set(proteins.keys());
    const report = { release: isUniprot ? 'UniProtKB' : null, records: 0, skipped: { not_placed: 0 } };
    for await (const { transcripts, length, domains } of (isUniprot ? uniprotEntries : tableEntries)(
      source,
    )) {
      if (transcripts.length === 0) report.skipped.not_placed += domains.length;
      else report.records += domains.length;
      for (const id of transcripts.filter((each) => !settledEarlier.has(each)))
        proteins.set(id, { length, domains: [...(proteins.get(id)?.domains ?? []), ...domains] });
    }
    reports.push(report);
  }
  await PROTEINS.write(directory, [...proteins]);
  return reports;
}

/** Protein domains on MANE transcripts, from UniProt's TSV or a table of one domain a row. */
export const domainsLayer: Layer<DomainsReader> = {
  name: 'domains',
  version: 1,
  download,
  build,
  open({ directory }) {
    const proteins = PROTEINS.lazily(directory, (entries) => new Map(entries));
    return {
      of(transcript) {
        const { id, partnerId } = transcript;
        const protein = proteins().get(withoutVersion(id)) ?? proteins().get(withoutVersion(partnerId ?? id));
        const residues = codingLength(transcript) / 3 - 1;
        return protein && (protein.length ?? residues) === residues ? protein.domains : null;
      },
    };
  },
};
