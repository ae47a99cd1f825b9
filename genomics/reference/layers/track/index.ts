import { firstLines } from '../../../formats/text/lines.js';
import type { Allele } from '../../allele.js';
import { JsonFile } from '../../json-file.js';
import type { Layer } from '../../layer.js';
import { buildRegionTrack, openRegionTrack } from './regions.js';
import { buildVariantTrack, openVariantTrack } from './variants.js';

export const TRACK_PREFIX = 'track_';

export interface TrackReader {
  readonly columns: readonly string[];
  values(allele: Allele): (string | null)[] | null;
}

const TRACK = new JsonFile<{ format: 'vcf' | 'bed'; fields: readonly string[] }>('track.json');

/** A lab's VCF, matched by allele, or BED, matched by overlap. `fields` are the INFO fields to keep. */
export function trackLayer(name: string, fields: readonly string[] = []): Layer<TrackReader> {
  return {
    name: TRACK_PREFIX + name,
    version: 2,
    async build(context) {
      const [firstLine = ''] = await firstLines(context.sources[0], 1);
      const format = /^(##fileformat=VCF|#CHROM\tPOS)/.test(firstLine) ? 'vcf' : 'bed';
      await TRACK.write(context.directory, { format, fields });
      return format === 'vcf' ? buildVariantTrack(context, fields) : buildRegionTrack(context, fields);
    },
    open(context) {
      const track = TRACK.lazily(context.directory, (stored) => stored)();
      return {
        columns: [name, ...track.fields.map((field) => `${name}_${field}`)],
        values: track.format === 'vcf' ? openVariantTrack(context) : openRegionTrack(context),
      };
    },
  };
}
