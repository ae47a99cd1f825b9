import { z } from 'zod';
import { commaList } from '../../common/settings.js';

export const annotationSettings = z.object({
  VARLOOM_PINNED_TRANSCRIPTS: commaList().describe(
    'Accessions, one for a gene, that results show in place of MANE Select: `NM_007300.4,ENST00000269305`.',
  ),
});
