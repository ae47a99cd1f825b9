import type { z } from 'zod';
import { STRUCTURAL_TYPES } from '../../formats/vcf/structural/call.js';
import { calledEnd } from '../../formats/vcf/structural/symbolic.js';
import { canonicalContigName } from '../../reference/assemblies.js';
import type { StructuralVariant } from '../../structural/annotation.js';
import { computed, type Declared, fromRow, hidden, type Need } from '../field.js';

export const STRUCTURAL_ANNOTATION: Need = { options: ['sv_annotation'], layers: ['fasta'] };

const PATHOGENIC = /^(likely.)?pathogenic/i;

const event = fromRow(({ structural }) => structural?.sv);
const mate = fromRow(
  ({ structural, table }) => structural?.sv.mate && { ...structural.sv.mate, assembly: table.assembly },
);
/** An unannotated structural allele keeps its end, so that a region inside it finds it. */
const end = fromRow(({ structural, small, namesAllele, record, altIndex }) =>
  structural ? structural.sv.end : small || !namesAllele ? null : calledEnd(record, altIndex),
);

/** Only the members that filters use are spelled out here; the structural annotator's type has them all. */
function eventSchema(zod: typeof z): z.ZodType<StructuralVariant> {
  const details = zod.array(zod.looseObject({}));
  return zod
    .looseObject({
      type: zod.enum(STRUCTURAL_TYPES),
      end: zod.int(),
      length: zod.int().nullable(),
      genes: details,
      dgv_af: zod.number().nullable(),
      gnomad_af: zod.number().nullable(),
      clinvar: details,
      regulatory: details,
      rank: zod.int().min(1).max(5),
      reasons: details,
    })
    .meta({ id: 'StructuralVariant' }) as z.ZodType as z.ZodType<StructuralVariant>;
}

function exportedPart(
  label: string,
  part: (sv: StructuralVariant) => string | number | null,
): Declared<string | number | null, never> {
  return computed(
    (z) => z.union([z.string(), z.number()]),
    label,
    ({ sv }) => (sv === null ? null : part(JSON.parse(sv as string))),
    { exported: true },
  );
}

/** A small study's share of carriers says too little. */
function reliableDgvShare({ population }: StructuralVariant): number | null | undefined {
  return population.find(({ source, reliable }) => source === 'dgv' && reliable)?.af;
}

export const STRUCTURAL_FIELDS = {
  sv: event.json(eventSchema, 'Structural variant', (sv) => sv),
  ...hidden({
    sv_type: event.choice(STRUCTURAL_TYPES, 'SV type', ({ type }) => type, { exported: true }),
    sv_end: end.long('SV end', (last) => last, {
      exported: true,
      flat: (last, { sv }) => (sv ? last : null),
    }),
    sv_length: event.long('SV length', ({ length }) => length, {
      exported: true,
      filters: [{ name: 'min_sv_length', needs: STRUCTURAL_ANNOTATION }],
      sort: 'sv_length',
    }),
    sv_rank: event.integer('SV rank', ({ rank }) => rank, {
      description: 'From 1, benign, to 5, pathogenic.',
      exported: true,
      filters: [{ name: 'min_sv_rank', range: [1, 5], needs: STRUCTURAL_ANNOTATION }],
      sort: 'sv_rank',
    }),
    sv_dosage_change: event.text('Loss or gain', (sv) => sv.dosage_change, {
      formerly: `sv ->> 'dosage_change'`,
    }),
    sv_mate: exportedPart('SV mate', (sv) => sv.mate && `${sv.mate.chrom}:${sv.mate.pos}`),
    sv_mate_contig: mate.text(
      "Mate's contig",
      ({ assembly, chrom }) => canonicalContigName(assembly, chrom),
      {
        formerly: `regexp_replace(regexp_replace(sv ->> '$.mate.chrom', '^chr', '', 'i'), '^M$', 'MT')`,
      },
    ),
    sv_mate_pos: mate.long("Mate's position", ({ pos }) => pos, { formerly: `sv ->> '$.mate.pos'` }),
    sv_gnomad_status: event.text('gnomAD-SV status', (sv) => sv.gnomad_status, {
      exported: true,
      formerly: `sv ->> 'gnomad_status'`,
    }),
    sv_gnomad_af: event.decimal('gnomAD-SV frequency', (sv) => sv.gnomad_af, { exported: true }),
    sv_dgv_status: exportedPart('DGV status', (sv) => sv.dgv_status),
    sv_dgv_af: exportedPart('DGV share of carriers', (sv) => sv.dgv_af),
    sv_dgv_reliable_af: event.decimal('DGV share of carriers in a large study', reliableDgvShare, {
      formerly: `list_max([known.af FOR known IN from_json(sv -> 'population',
        '[{"source":"VARCHAR","af":"DOUBLE","reliable":"BOOLEAN"}]') IF known.source = 'dgv' AND known.reliable])`,
    }),
    sv_clinvar_count: exportedPart('ClinVar matches', (sv) => sv.clinvar_count),
    sv_clinvar_pathogenic: event.flag('Matches a pathogenic ClinVar record', ({ clinvar }) =>
      clinvar.some(({ significance }) => PATHOGENIC.test(significance)),
    ),
  }),
};
