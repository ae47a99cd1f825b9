import { otherAssembly } from '../../../../common/assembly.js';
import { type Download, ENSEMBL, whole } from '../../providers/download.js';

export const download: Download = {
  licence: 'Ensembl: no restrictions',
  sources: ({ assembly }) =>
    whole(`${ENSEMBL}/assembly_mapping/homo_sapiens/${otherAssembly(assembly)}_to_${assembly}.chain.gz`),
};
