import { Problem } from '../../../../common/problem.js';
import { lines } from '../../../formats/text/lines.js';
import { numberIn } from '../../intervals/known-variants.js';
import { buildTrack, type EntrySink, openTrack, type StoredTrack } from '../../intervals/storage.js';
import type { Layer, Source } from '../../layer.js';
import { download } from './download.js';

/** An entry's kind is its place here, or one more for any other type. Lower kinds are listed first. */
const KINDS = ['promoter', 'enhancer'];

export const REGULATORY_KINDS = KINDS.length + 1;

/** The classes of ENCODE's candidate cis-regulatory elements. */
const ENCODE_TYPES = new Map([
  ['PLS', 'promoter'],
  ['pELS', 'enhancer'],
  ['dELS', 'enhancer'],
  ['CA-CTCF', 'CTCF_binding_site'],
  ['CTCF-only', 'CTCF_binding_site'],
  ['CA-TF', 'TF_binding_site'],
  ['TF', 'TF_binding_site'],
  ['CA', 'open_chromatin_region'],
  ['CA-H3K4me3', 'open_chromatin_region'],
  ['DNase-H3K4me3', 'open_chromatin_region'],
]);

/** Ensembl's regulatory GFF, ENCODE's cCREs or any BED. A label is the id and the type, parted by a tab. */
export const regulatoryLayer: Layer<StoredTrack<never>> = {
  name: 'regulatory',
  version: 1,
  download,
  uncheckedAssembly: true,
  build: (context) => buildTrack<never>(context, [], readElements),
  open: (context) => openTrack<never>(context, []),
};

async function readElements(source: Source, sink: EntrySink<never>): Promise<string | null> {
  const plainType = KINDS.find((type) => source.name.toLowerCase().includes(type)) ?? 'regulatory_region';
  const add = (chrom: string, start: number, end: number, id: string, type: string): void => {
    const kind = KINDS.includes(type) ? KINDS.indexOf(type) : KINDS.length;
    sink.add(chrom, { start, end, kind, label: `${id}\t${type}` });
  };
  let line = 0;
  for await (const text of lines(source)) {
    line++;
    if (/^(#|track\b|browser\b|$)/.test(text)) continue;
    const cells = text.split('\t');
    if (/^\d+$/.test(cells[1]) && /^\d+$/.test(cells[2])) {
      const encodeType = ENCODE_TYPES.get(cells[5]?.split(',')[0]);
      const id = cells[encodeType ? 4 : 3] ?? '';
      add(cells[0], Number(cells[1]) + 1, Number(cells[2]), id === '.' ? '' : id, encodeType ?? plainType);
    } else if (cells.length >= 9) {
      const id = /(?:^|;)ID=(?:[^:;]*:)?([^;]*)/.exec(cells[8])?.[1] ?? '';
      add(cells[0], numberIn(cells[3]), numberIn(cells[4]), id, cells[2]);
    } else {
      const detail = `Line ${line} of ${source.name} is neither BED nor GFF. Check that it is listed under the right layer.`;
      throw new Problem('invalid_reference_source', detail, { line });
    }
  }
  return /(?:Ensembl|\.v)(\d+)/.exec(source.name)?.[1] ?? null;
}
