import type { VariantInfo } from '../classification/result.js';
import { GenomicChange } from '../consequence/change.js';
import { THREE_LETTER_NAMES } from '../consequence/genetic-code.js';
import { ConsequencePredictor } from '../consequence/predictor.js';
import type { Transcript } from '../consequence/transcript.js';
import { type Allele, normalizeAllele } from '../reference/allele.js';
import type { Bundle } from '../reference/bundle.js';
import { clinvarLayer } from '../reference/layers/clinvar/index.js';
import { dbsnpLayer } from '../reference/layers/dbsnp/index.js';
import { transcriptsLayer } from '../reference/layers/transcripts/index.js';
import { attempt } from '../variant/candidates.js';
import { parseHgvs } from '../variant/hgvs/parse.js';
import { legacyOffset, legacyReading } from '../variant/legacy-numbering.js';
import { mapEdit } from '../variant/map-edit.js';

export interface Mention {
  start: number;
  end: number;
  name: string;
}

const POSITION = String.raw`[-*]?\d+(?:\s?[-+−–]\s?\d+)?`;
const EDIT = String.raw`[ACGT]\s?(?:>|→|->)\s?[ACGT]|(?:del[ACGT]*ins|del|dup|ins)\s?(?:[ACGT]+|\d+)|del|dup`;
/** A DNA change, with or without its `c.`. */
const DNA_CHANGE = new RegExp(
  String.raw`(?<![\w.*-])(?:[cm]\.\s?)?(${POSITION}(?:_${POSITION})?)\s?(${EDIT})(?![A-Za-z])`,
  'g',
);
/** A repeat lets an insertion or a deletion be numbered this far from its HGVS name. */
const REACH = 100;

const ONE_LETTER = new Map(Object.entries(THREE_LETTER_NAMES).map(([one, three]) => [three, one]));

/** The forms of a protein change, first those that a search engine should be given. */
function proteinSpellings(hgvsp: string): string[] {
  const long = hgvsp.replace(/^.*p\.\(?|\)$/g, '');
  if (!/^[A-Z][a-z]{2}\d/.test(long) || /[?=]$/.test(long)) return [];
  const withoutStop = long.replace(/fs.*/, 'fs');
  const forms = [withoutStop, withoutStop.replace(/(\d)[A-Z][a-z]{2}fs/, '$1fs')].flatMap((form) => [
    form.replace(/[A-Z][a-z]{2}/g, (name) => (name === 'Ter' ? name : (ONE_LETTER.get(name) ?? name))),
    form,
  ]);
  const deleted = /^([A-Z]\d+)del$/.exec(forms[0])?.[1];
  return [
    ...forms.flatMap((form) => ['X', 'Ter', '*', 'Stop'].map((stop) => form.replace('Ter', stop))),
    ...(deleted ? ['Δ', '∆', 'delta', 'delta-', 'Delta', 'del'].map((prefix) => prefix + deleted) : []),
  ];
}

/** Finds one variant in a text: by any DNA change that gives its allele, by its protein change, or by its rsID. */
export class VariantNames {
  /** To search with, the best known first. */
  readonly searchNames: string[];
  private readonly allele: Allele;
  private readonly numberings: { transcript: Transcript; position: number }[] = [];
  private readonly byName: RegExp | null;

  constructor(
    private readonly bundle: Bundle,
    readonly variant: VariantInfo,
  ) {
    const { genome } = bundle;
    this.allele = { ...variant.normalized, contig: genome.contig(variant.normalized.chrom)! };
    const { contig, pos, ref } = this.allele;
    const change = new GenomicChange(genome, this.allele, true);
    const [dna, protein] = [new Set<string>(), new Set(proteinSpellings(variant.hgvsp ?? ''))];
    for (const transcript of bundle
      .layer(transcriptsLayer)
      ?.overlapping(contig, pos - REACH, pos + ref.length + REACH) ?? []) {
      if (transcript.symbol !== variant.gene || !transcript.cds) continue;
      const { hgvsc, hgvsp } = new ConsequencePredictor(genome).predict(transcript, change);
      const name = hgvsc?.split(':')[1];
      if (!name) continue;
      this.numberings.push({ transcript, position: Number(/\d+/.exec(name)) });
      dna.add(name);
      for (const form of proteinSpellings(hgvsp ?? '')) protein.add(form);
    }
    const rsids = new Set(
      [bundle.layer(dbsnpLayer), bundle.layer(clinvarLayer)].flatMap((layer) => {
        const record = layer?.lookup(this.allele);
        return typeof record === 'object' ? record.rsids : [];
      }),
    );
    const onMitochondrion = /^(chr)?MT?$/.test(contig.name)
      ? [`${pos}${ref}>${this.allele.alt}`, `${ref}${pos}${this.allele.alt}`]
      : [];
    const exact = [...rsids, ...onMitochondrion, ...protein];
    const own = variant.hgvsc?.split(':')[1];
    this.searchNames = [
      ...new Set([...(own ? [own] : dna), ...exact.filter((name) => /^[\w>]+$/.test(name))]),
    ];
    const escaped = exact.map((name) =>
      name.replace('*', '\\*').replace(/fs$/, String.raw`fs(?:Ter|[X*])?\d*`),
    );
    this.byName =
      exact.length > 0 ? new RegExp(`(?<![A-Za-z0-9])(?:${escaped.join('|')})(?![A-Za-z0-9])`, 'g') : null;
  }

  mentionsIn(text: string): Mention[] {
    const matches = [
      ...(this.byName ? text.matchAll(this.byName) : []),
      ...[...text.matchAll(DNA_CHANGE)].filter(([, place, edit]) => this.isThis(place, edit)),
    ];
    return matches
      .map(({ index, 0: name }) => ({ start: index, end: index + name.length, name }))
      .sort((first, second) => first.start - second.start);
  }

  private isThis(place: string, edit: string): boolean {
    const written = Number(/\d+/.exec(place));
    const isNear = ({ transcript, position }: VariantNames['numberings'][number]): boolean =>
      Math.abs(written - position) <= REACH + legacyOffset(transcript);
    const numberings = this.numberings.filter(isNear);
    if (numberings.length === 0) return false;
    const [name] = attempt(() =>
      parseHgvs(`${this.variant.gene}:c.${place}${edit}`.replace(/\s/g, '').replace('->', '>')),
    );
    const change = name?.change;
    if (change?.kind !== 'edit') return false;
    const { genome } = this.bundle;
    return numberings
      .flatMap(({ transcript }) => [
        ...attempt(() => mapEdit(genome, transcript, 'c', change).allele),
        legacyReading(this.bundle, transcript, change) ?? [],
      ])
      .flat()
      .map((reading) => normalizeAllele(genome, reading))
      .some(
        ({ pos, ref, alt }) => pos === this.allele.pos && ref === this.allele.ref && alt === this.allele.alt,
      );
  }
}
