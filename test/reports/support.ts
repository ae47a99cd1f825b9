import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { indexStructureDefinitionBundle, validateResource } from '@medplum/core';
import { readJson } from '@medplum/definitions';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { extractText } from 'unpdf';
import { vcfText } from '../query/support.js';
import { fasta, table, transcript } from '../structural/toy.js';
import { sharedData } from '../support/shared-data.js';

const GENES = ['DOMINANT', 'RECESSIVE', 'BRCA1', 'APOB', 'ABCD1', 'PTEN'];
const CODONS = 200;
const startOf = (gene) => 1001 + 1000 * GENES.indexOf(gene);
const term = (id, name, parent = '0000001') =>
  `[Term]\nid: HP:${id}\nname: ${name}\n${id === parent ? '' : `is_a: HP:${parent} ! x\n`}\n`;

const ONE_GENE = `ATG${'CAG'.repeat(CODONS - 2)}TAA`.padEnd(1000, 'C');
const [LUMP, TREMOR] = ['9000001', '9000002'];

/** Six genes of one exon that codes for glutamines. RECESSIVE is recessive, and BRCA1 causes a lump. */
export const GENOME = {
  fasta: `>P\n${'C'.repeat(1000)}${ONE_GENE.repeat(GENES.length)}\n${fasta({ Q: 100 })}`,
  transcripts: `##gff-version 3\n${GENES.map((symbol) => {
    const exon = [startOf(symbol), startOf(symbol) + 3 * CODONS - 1];
    return transcript({ symbol, chrom: 'P', exons: [exon], cds: exon });
  }).join('')}`,
};

export const TRIO = [
  { id: 'child', patient_id: 'P-17', sex: 'female', affected: true, mother: 'mother', father: 'father' },
  { id: 'mother', sex: 'female' },
  { id: 'father', sex: 'male' },
];
export const COMMENT = 'Confirmed <b>twice</b> & *signed* by Łucja Ψαρρά, Юлия and 李明.';

export const HPO = [
  table(
    ['gene_symbol', 'hpo_id', 'disease_id'],
    ...[
      ['BRCA1', LUMP, 1],
      ['DOMINANT', TREMOR, 2],
      ['DOMINANT', '0000006', 2],
      ['DOMINANT', LUMP, 4],
      ['DOMINANT', '0000006', 4],
      ['RECESSIVE', TREMOR, 3],
      ['RECESSIVE', '0000007', 3],
    ].map(([gene, id, disease]) => [gene, `HP:${id}`, `OMIM:${disease}`]),
  ),
  'format-version: 1.2\ndata-version: hp/releases/2030-01-02\n\n' +
    term('0000001', 'All') +
    term('0000005', 'Mode of inheritance') +
    term('0000006', 'Autosomal dominant inheritance', '0000005') +
    term('0000007', 'Autosomal recessive inheritance', '0000005') +
    term(LUMP, 'Lump') +
    term(TREMOR, 'Tremor'),
];

export const stop = (gene, codon = 10) => ({
  chrom: 'P',
  pos: startOf(gene) + 3 * (codon - 1),
  ref: 'C',
  alt: 'T',
});
export const missense = (gene, codon = 20) => ({ ...stop(gene, codon), alt: 'A' });
export const deletion = (gene) => ({
  chrom: 'P',
  pos: startOf(gene) - 50,
  ref: 'C',
  alt: '<DEL>',
  info: `END=${startOf(gene) + 700}`,
});

/** A VCF from pairs of a variant and its samples' genotypes. */
export function vcf(samples, ...calls) {
  const lines = calls
    .sort(([first], [second]) => first.pos - second.pos)
    .map(
      ([{ chrom, pos, ref, alt, info = '.' }, genotypes]) =>
        `${chrom} ${pos} . ${ref} ${alt} . PASS ${info} GT ${genotypes}`,
    );
  return { content: vcfText(lines, samples, ['##reference=GRCh38']) };
}

/** A review that makes any variant pathogenic. */
export const PATHOGENIC = {
  decision: 'override',
  changes: ['PS1', 'PS3', 'PS4'].map((code) => ({ code, reason: 'Shown in the test.' })),
};

/** The text of each page, with single spaces. */
export async function pagesOf(pdf) {
  return (await extractText(new Uint8Array(pdf))).text.map((page) => page.replace(/\s+/g, ' '));
}

let hasDefinitions = false;

/** Throws unless the bundle and each of its resources is valid FHIR R4. */
export function validateFhir(bundle) {
  if (!hasDefinitions)
    for (const name of ['types', 'resources'])
      indexStructureDefinitionBundle(readJson(`fhir/r4/profiles-${name}.json`));
  hasDefinitions = true;
  for (const resource of [bundle, ...bundle.entry.map((entry) => entry.resource)]) validateResource(resource);
}

/** The faults that GA4GH's own schema finds. */
export function phenopacketFaults(phenopacket) {
  const root = sharedData('schemas/phenopacket');
  const ajv = new Ajv2019({ strict: false, validateFormats: false, validateSchema: false, allErrors: true });
  const idOf = (file) => `classpath:/org/phenopackets/phenopackettools/validator/jsonschema/${file}`;
  for (const file of readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.json')))
    ajv.addSchema({ ...JSON.parse(readFileSync(join(root, file), 'utf8')), $id: idOf(file) });
  return ajv.validate(idOf('v2/phenopacket-schema.json'), phenopacket) ? [] : ajv.errors;
}
