import type { AlleleAnnotator } from '../../annotation/annotator.js';
import type { CsqWriter } from '../../annotation/csq.js';
import type { VcfRecord } from '../../formats/vcf/record.js';
import type { Bundle } from '../../reference/bundle.js';
import type { StructuralAnnotation } from '../../structural/annotation.js';
import { cachedBundle } from '../bundle-cache.js';
import { JOINT_EFFECT_HEADER } from '../joint-effect-info.js';
import type { AnnotationRequest } from '../types.js';

export interface SmallVariantEngine {
  annotator: AlleleAnnotator;
  csq: CsqWriter;
}

export interface StructuralEngine {
  /** Null for an allele that is not structural. */
  annotate(record: VcfRecord, altIndex: number): StructuralAnnotation | null;
  info(annotations: (StructuralAnnotation | null)[]): string;
}

/** The annotators that a request asks for, and the header lines of what they write. */
export interface Engines {
  bundle: Bundle;
  small: SmallVariantEngine | null;
  structural: StructuralEngine | null;
  headerLines: string[];
}

let last: { key: string; engines: Engines } | null = null;

/** Loads only the code that is asked for, and keeps the annotators for the thread's next shard. */
export async function loadEngines(request: AnnotationRequest, pinnedTranscripts: string[]): Promise<Engines> {
  const key = JSON.stringify([request, pinnedTranscripts]);
  if (last?.key === key) return last.engines;
  const bundle = cachedBundle(request.bundleDirectory);
  const engines: Engines = { bundle, small: null, structural: null, headerLines: [] };
  if (request.smallVariants) {
    const [{ AlleleAnnotator }, { CsqWriter }] = await Promise.all([
      import('../../annotation/annotator.js'),
      import('../../annotation/csq.js'),
    ]);
    const { scores } = request;
    const annotator = new AlleleAnnotator(bundle, { scores, pinnedTranscripts });
    engines.small = {
      annotator,
      csq: new CsqWriter({ scores, trackColumns: annotator.trackColumns }),
    };
    engines.headerLines.push(...engines.small.csq.headerLines, JOINT_EFFECT_HEADER);
  }
  if (request.structuralVariants) {
    const [{ isStructural, StructuralAnnotator }, { STRUCTURAL_INFO_HEADERS, structuralInfo }] =
      await Promise.all([import('../../structural/annotator.js'), import('../../structural/info.js')]);
    const annotator = new StructuralAnnotator(bundle);
    engines.structural = {
      annotate: (record, altIndex) =>
        isStructural(record, altIndex) ? annotator.annotate(record, altIndex) : null,
      info: structuralInfo,
    };
    engines.headerLines.push(...STRUCTURAL_INFO_HEADERS);
  }
  last = { key, engines };
  return engines;
}
