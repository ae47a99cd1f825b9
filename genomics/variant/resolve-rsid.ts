import { Problem } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import type { Bundle } from '../reference/bundle.js';
import type { Layer } from '../reference/layer.js';
import { clinvarLayer } from '../reference/layers/clinvar/index.js';
import { dbsnpLayer } from '../reference/layers/dbsnp/index.js';
import { gnomadLayer } from '../reference/layers/gnomad/index.js';
import { distinctAlleles, withCandidates } from './candidates.js';
import { excerpt, invalidVariant } from './hgvs/name.js';
import type { Allele } from '../reference/allele.js';
import { isRsid, type ResolvedVariant } from './variant-data.js';

const SOURCES: Record<string, Layer<{ byRsid(rsid: string): Allele[] }>> = {
  dbSNP: dbsnpLayer,
  ClinVar: clinvarLayer,
  gnomAD: gnomadLayer,
};

export function resolveRsid(bundle: Bundle, written: string): ResolvedVariant {
  const { rsid, alleles, warnings } = lookUpRsid(bundle, written);
  if (alleles.length > 1) throw withCandidates(`${rsid} stands for ${alleles.length} alleles.`, alleles);
  return { allele: alleles[0], transcript: null, warnings };
}

/** Every allele of an rsID, of which there is at least one. */
export function lookUpRsid(
  bundle: Bundle,
  written: string,
): { rsid: string; alleles: Allele[]; warnings: Warning[] } {
  const rsid = written
    .trim()
    .toLowerCase()
    .replace(/^(?=\d)/, 'rs');
  if (!isRsid(rsid)) throw invalidVariant(`"${excerpt(written)}" is not an rsID such as rs80357906.`);
  const searched = Object.entries(SOURCES).flatMap(([source, layer]) => {
    const alleles = bundle.layer(layer)?.byRsid(rsid);
    return alleles ? [{ source, alleles }] : [];
  });
  if (searched.length === 0) {
    const detail = `The ${bundle.assembly} bundle has no dbSNP, ClinVar or gnomAD. Install one, or send coordinates.`;
    throw new Problem('reference_not_installed', detail);
  }

  const alleles = distinctAlleles(searched.flatMap((found) => found.alleles));
  if (alleles.length === 0) {
    const sources = searched.map(({ source }) => source).join(', ');
    throw new Problem(
      'variant_not_found',
      `${rsid} is not in the installed data (${sources}), which may be partial. Send coordinates or an HGVS name.`,
    );
  }
  const { source } = searched.find((found) => found.alleles.length > 0)!;
  const message = `${rsid} was found in ${source}, not dbSNP, so it may stand for other alleles too. Check that this is the one meant.`;
  return {
    rsid,
    alleles,
    warnings: source === 'dbSNP' ? [] : [{ code: 'rsid_not_in_dbsnp', message }],
  };
}
