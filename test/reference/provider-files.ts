import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, deflateRawSync, gunzipSync, gzipSync } from 'node:zlib';
import { findProgram } from '../../common/programs.js';
import { CHROMOSOMES } from '../../genomics/reference/assemblies.js';
import { DOWNLOADS } from '../../genomics/reference/providers/index.js';
import { sharedData } from '../support/shared-data.js';
import { temporaryDirectory } from '../support/temporary.js';

const SLICES = {
  GRCh38: {
    transcripts: 'transcripts/MANE.GRCh38.ensembl_genomic.gff3.gz',
    clinvar: 'clinvar/clinvar.merged.vcf.gz',
    gnomad: 'gnomad/gnomad.joint.v4.1.BRCA1_BRCA2.vcf.gz',
    dbsnp: 'dbsnp/dbsnp151.TP53_BRCA1.vcf.gz',
    alphamissense: 'predictors/AlphaMissense_hg38.TP53_BRCA1_BRCA2.tsv.gz',
    gnomadSv: 'gnomad.v4.0.sv.chr1.vcf.gz',
    chain: 'GRCh37_to_GRCh38.chain.gz',
  },
  GRCh37: {
    transcripts: 'transcripts/RefSeq.GRCh37.genomic.gff3.gz',
    clinvar: 'clinvar/clinvar.merged.lifted.vcf.gz',
    gnomad: 'gnomad/gnomad.joint.v4.1.BRCA1_BRCA2.lifted.vcf.gz',
    dbsnp: 'dbsnp/dbsnp151.TP53_BRCA1.lifted.vcf.gz',
    alphamissense: 'predictors/AlphaMissense_hg19.TP53_BRCA1_BRCA2.tsv.gz',
    gnomadSv: 'gnomad_v2.1_sv.sites.GRCh37.vcf.gz',
    chain: 'GRCh38_to_GRCh37.chain.gz',
  },
};
const GENES = '[[:space:]=](BRCA1|BRCA2|TP53|NF1)([[:space:];]|$)|^(BRCA1|TP53)[[:space:]]';

const stored = (path) => readFileSync(sharedData('reference', path));
const run = (program, args, input) => execFileSync(findProgram(program), args, { input, maxBuffer: 2 ** 28 });

/** A file's first line, its comments, and the lines that match. */
function slice(path, pattern) {
  const text = gunzipSync(stored(path));
  const body = text.indexOf('\n') + 1;
  const matches = spawnSync('grep', ['-E', `^#|${pattern}`], {
    input: text.subarray(body),
    maxBuffer: 2 ** 28,
    env: { ...process.env, LC_ALL: 'C' },
  });
  return Buffer.concat([text.subarray(0, body), matches.stdout]);
}

/** The URLs that any profile reads for a layer. */
function urlsOf(layer, assembly) {
  const coding = CHROMOSOMES[assembly].map(({ name }) => ({ chrom: name, start: 1, end: 2 }));
  const sources = ['genome', 'exome', 'panel'].flatMap((extent) =>
    DOWNLOADS.get(layer).sources({ assembly, extent, coding, loci: undefined, added: [] }),
  );
  return [...new Set(sources.map(({ location }) => location))];
}

const pathOf = (url) => url.replace(/^https?:\//, '');

/** The layers of which a mirror holds nothing. Their own tests install them. */
export function layersMissingFrom(files, assembly) {
  return [...DOWNLOADS.keys()].filter((layer) => {
    const urls = urlsOf(layer, assembly).filter((url) => url.includes('://'));
    return urls.length > 0 && !urls.some((url) => files.has(pathOf(url)));
  });
}

/** What a mirror of the providers would hold, by path, made from the public test data on four genes. */
export function providerFiles(assembly) {
  const urls = (layer) => urlsOf(layer, assembly);
  const slices = SLICES[assembly];
  const files = new Map();
  const put = (url, content) => files.set(pathOf(url), Buffer.from(content));
  const putAll = (layer, content) => urls(layer).forEach((url) => put(url, content));
  const putVcf = (url, { vcf, index }) => [
    put(url, vcf),
    put(`${url}.tbi`, index),
    put(`${url}.md5`, createHash('md5').update(vcf).digest('hex')),
  ];

  const fasta = `${assembly}/genome/${assembly}.partial.fa.gz`;
  for (const url of urls('fasta'))
    for (const suffix of ['', '.fai', '.gzi']) put(url + suffix, stored(fasta + suffix));
  const [coreTranscripts, ...moreTranscripts] = urls('transcripts');
  put(coreTranscripts, gzipSync(slice(`${assembly}/${slices.transcripts}`, GENES)));
  const mitochondrial = gzipSync(slice('GRCh38/transcripts/Homo_sapiens.GRCh38.116.slice.gff3.gz', '^MT\t'));
  for (const url of moreTranscripts) put(url, mitochondrial);
  putAll('genes', slice('genes/hgnc_complete_set.2016-12.txt.gz', GENES));
  putAll('mane', gzipSync(slice('genes/MANE.GRCh38.summary.txt.gz', GENES)));

  putVcf(urls('clinvar')[0], indexed(slice(`${assembly}/${slices.clinvar}`, '^17\t4[13]')));
  putVcf(urls('dbsnp')[0], indexed(slice(`${assembly}/${slices.dbsnp}`, '^17\t4[13]..[24]')));
  const gnomadOf = (name) => indexed(slice(`${assembly}/${slices.gnomad}`, `^(chr)?${name}\t`));
  const empty = gnomadOf('none');
  const chromosome17 = gnomadOf('17');
  for (const url of urls('gnomad')) putVcf(url, /\.(chr)?17\.vcf/.test(url) ? chromosome17 : empty);
  put(
    urls('gnomad').find((url) => url.includes('chrM')),
    stored('upstream-excerpts/gnomad.genomes.v3.1.sites.chrM.vcf.gz'),
  );

  putAll('alphamissense', gzipSync(slice(`${assembly}/${slices.alphamissense}`, '^chr17\t.....9')));
  putAll(
    'revel',
    zipped('revel_with_transcript_ids', gunzipSync(stored('predictors/revel.BRCA1_BRCA2.csv.gz')), {
      deflate: true,
    }),
  );
  const siftRows = ['267\t1\tsift\n', '', ''];
  urls('sift').forEach((url, at) => put(url, gzipSync(siftRows[at])));
  put(
    urls('constraint')[0],
    gzipSync(slice('constraint/gnomad.v4.1.constraint_metrics.subset.tsv.gz', GENES)),
  );
  put(urls('constraint')[1], gzipSync(slice('constraint/gnomad.v2.1.1.lof_metrics.6col.tsv.gz', GENES)));
  putAll('dosage', stored(`${assembly}/clingen/ClinGen_region_curation_list_${assembly}.tsv`));
  putAll('gnomad_sv', stored(`upstream-excerpts/${slices.gnomadSv}`));
  putAll('dgv', stored('upstream-excerpts/DGV.GRCh38_hg38_variants.txt'));
  putAll('clinvar_sv', stored('upstream-excerpts/dbVar.GRCh38.variant_call.vcf.gz'));
  putAll('regulatory', stored('GRCh38/regulatory/Ensembl95.regulatory_features.chr17.gff.gz'));
  putAll('chain', stored(`liftover/${slices.chain}`));
  put(urls('hpo')[0], stored('hpo/hp.obo.gz'));
  put(urls('hpo')[1], slice('hpo/genes_to_phenotype.txt.gz', GENES));
  for (const url of urls('civic')) put(url, stored(`cancer/01-Aug-2024-${url.split('-').at(-1)}.gz`));
  putAll('disease_ontology', 'format-version: 1.2\n\n[Term]\nid: DOID:162\nname: cancer\n');
  const hotspot = { hugoSymbol: 'TP53', residue: 'R175', tumorCount: 60, variantAminoAcid: { H: 50, G: 10 } };
  putAll('hotspots', JSON.stringify([hotspot]));
  putAll('oncotree', JSON.stringify({ TISSUE: { code: 'TISSUE', name: 'Tissue', children: {} } }));
  putAll('cancer_genes', 'SYMBOL\tROLE\nTP53\tLoF\n');
  return files;
}

export function indexed(vcfText) {
  const path = join(temporaryDirectory(), 'sites.vcf.gz');
  writeFileSync(path, run('bgzip', ['--compress-level', '1'], vcfText));
  run('tabix', ['--preset', 'vcf', path]);
  return { vcf: readFileSync(path), index: readFileSync(`${path}.tbi`) };
}

/** A zip archive of one file, which is stored as it is or deflated. */
export function zipped(name, content, { deflate = false } = {}) {
  const data = deflate ? deflateRawSync(content) : content;
  const described = Buffer.alloc(26);
  described.writeUInt16LE(deflate ? 8 : 0, 4);
  [crc32(content), data.length, content.length, name.length].forEach((value, at) =>
    described.writeUInt32LE(value, 10 + 4 * at),
  );
  const entry = Buffer.concat([Buffer.from('PK\x03\x04'), described, Buffer.from(name), data]);
  const listing = Buffer.concat([
    Buffer.from('PK\x01\x02\0\0'),
    described,
    Buffer.alloc(14),
    Buffer.from(name),
  ]);
  const end = Buffer.concat([Buffer.from('PK\x05\x06\0\0\0\0\x01\0\x01\0'), Buffer.alloc(10)]);
  end.writeUInt32LE(listing.length, 12);
  end.writeUInt32LE(entry.length, 16);
  return Buffer.concat([entry, listing, end]);
}
