import type { TranscriptConsequence } from '../../../consequence/transcript-consequence.js';
import type { Genome } from '../../genome.js';
import { MOTIF_REACH, type MotifTables, type SiteKind } from './motifs.js';
import { type NaturalSite, SpliceWindow } from './sites.js';

/** The likeliest effect of a change on the splicing of one transcript. */
export interface SpliceEffect {
  /** From 0 to 1. */
  score: number;
  kind: `${SiteKind}_${'loss' | 'gain'}` | 'branch_point' | 'none';
  /** MaxEntScan's score of the site without and with the change. A site that is new has none before. */
  before: number | null;
  after: number | null;
}

/** A site that could take over from a broken one. */
export interface CrypticSite {
  score: number;
  /** The bases that the exon gains by it, or loses if negative. */
  shift: number;
  /** Those that it gains. */
  gained: string;
}

/** Logistic weights, fitted on the tuning half of the splicing truth set that `bench/classification` scores. */
const LOSS = {
  donor: { base: 1.65, drop: 1.05, remaining: -0.31 },
  acceptor: { base: -0.73, drop: 2.05, remaining: -0.13 },
};
/** A new site competes with the exon's own, or, deep in an intron, needs a partner with which to make a pseudoexon. */
const GAIN = {
  competing: { base: -4.09, strength: 0.58, rise: 1.29, other: -0.56 },
  pseudoexon: { base: -4.96, strength: 0.34, rise: 1.31, other: 0.17 },
};
const MAX_RISE = 8;
const COMPETING_REACH = 50;
const PSEUDOEXON_LENGTH = { min: 30, max: 250 };
/** MaxEntScan has no model of the branch point, so a change to a likely one (TNA) gets a score that settles nothing. */
const BRANCH_POINT = { farthest: 40, nearest: 18, motif: /T(?=.A)/g, score: 0.3 };
/** ClinGen looks this far for a cryptic site. It must be nearly as strong as the site that it replaces. */
const CRYPTIC = { reach: 20, minScore: 3, minShare: 0.7 };

const NO_EFFECT: SpliceEffect = { score: 0, kind: 'none', before: null, after: null };

function effect(
  kind: SpliceEffect['kind'],
  logit: number,
  before: number | null,
  after: number,
): SpliceEffect {
  const rounded = (value: number) => Math.round(value * 100) / 100;
  return {
    score: rounded(1 / (1 + Math.exp(-logit))),
    kind,
    before: before && rounded(before),
    after: rounded(after),
  };
}

function lossAt(window: SpliceWindow, site: NaturalSite): SpliceEffect {
  const [before, after] = [window.scoreBefore(site), window.scoreAfter(site)];
  if (before === null || after >= before) return NO_EFFECT;
  const { base, drop, remaining } = LOSS[site.kind];
  const logit = base + drop * Math.log(before - after) + remaining * Math.max(0, after);
  return effect(`${site.kind}_loss`, logit, before, after);
}

function branchPointLoss(
  { ref, alt, start, refEnd, altEnd }: SpliceWindow,
  { kind, boundary }: NaturalSite,
): SpliceEffect {
  const { farthest, nearest, motif, score } = BRANCH_POINT;
  if (kind !== 'acceptor' || start > boundary - nearest || refEnd <= boundary - farthest) return NO_EFFECT;
  const count = (bases: string, end: number) => bases.slice(start - 2, end + 2).match(motif)?.length ?? 0;
  return count(alt, altEnd) < count(ref, refEnd) ? { ...NO_EFFECT, kind: 'branch_point', score } : NO_EFFECT;
}

function nearestOf(window: SpliceWindow, sites: NaturalSite[]): NaturalSite | undefined {
  const distance = ({ boundary }: NaturalSite) => Math.abs(boundary - window.start);
  return sites.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** Predicts effects on splicing from how a change alters MaxEntScan's scores around it. */
export class SplicePredictor {
  constructor(
    private readonly genome: Genome,
    private readonly tables: () => MotifTables,
  ) {}

  /** Null outside the transcript, in one without introns, and where the sequence is not known. */
  predict(consequence: TranscriptConsequence): SpliceEffect | null {
    if (consequence.distance !== null || consequence.transcript.exons.length < 2) return null;
    const window = this.window(consequence, MOTIF_REACH.acceptor.before);
    if (!window.isKnown) return null;
    const sites = window.naturalSites();
    const effects = [
      ...sites.map((site) => (window.touches(site) ? lossAt(window, site) : NO_EFFECT)),
      ...sites.map((site) => branchPointLoss(window, site)),
      ...this.gains(consequence, window, 'donor', sites),
      ...this.gains(consequence, window, 'acceptor', sites),
    ];
    return effects.reduce((worst, other) => (other.score > worst.score ? other : worst), NO_EFFECT);
  }

  /** The strongest site that could replace the one which a substitution breaks. */
  crypticSite(consequence: TranscriptConsequence): CrypticSite | null {
    const window = this.window(consequence, CRYPTIC.reach + MOTIF_REACH.acceptor.after);
    const broken = nearestOf(window, window.naturalSites());
    if (!broken || !window.isKnown || window.refEnd !== window.altEnd) return null;
    const { kind, boundary } = broken;
    const best = window
      .candidates(kind, window.alt, boundary - CRYPTIC.reach, boundary + CRYPTIC.reach)
      .at(0);
    const needed = Math.max(CRYPTIC.minScore, CRYPTIC.minShare * (window.scoreBefore(broken) ?? Infinity));
    if (!best || best.score < needed || best.boundary === boundary) return null;
    const [from, to] = kind === 'donor' ? [boundary, best.boundary] : [best.boundary, boundary];
    return { score: Number(best.score.toFixed(2)), shift: to - from, gained: window.alt.slice(from, to) };
  }

  private window({ transcript, change }: TranscriptConsequence, reach: number): SpliceWindow {
    return new SpliceWindow(this.tables(), this.genome, transcript, change, reach);
  }

  private gains(
    consequence: TranscriptConsequence,
    window: SpliceWindow,
    kind: SiteKind,
    all: NaturalSite[],
  ): SpliceEffect[] {
    const { before, after } = MOTIF_REACH[kind];
    const { ref, alt, start, refEnd, altEnd } = window;
    const changed = window
      .candidates(kind, alt, start - after + 1, altEnd + before - 1)
      .filter(({ score }) => score > 0);
    if (changed.length === 0) return [];
    const natural = all.filter((site) => site.kind === kind);
    const taken = natural.filter((site) => window.touches(site)).flatMap((site) => window.placesAfter(site));
    const earlier = window.candidates(kind, ref, start - after + 1, refEnd + before - 1);
    const rival = nearestOf(window, natural);
    return changed.flatMap((site) => {
      const places = [site.boundary, site.boundary + refEnd - altEnd];
      const was = earlier.find(({ boundary }) => places.includes(boundary))?.score ?? null;
      const rise = Math.min(MAX_RISE, site.score - (was ?? -Infinity));
      if (rise <= 0 || taken.includes(site.boundary)) return [];
      const competes =
        rival && (consequence.exons || Math.abs(site.boundary - rival.boundary) <= COMPETING_REACH);
      const other = !competes
        ? this.partnerScore(consequence, kind, site.boundary - start)
        : window.touches(rival)
          ? window.scoreAfter(rival)
          : window.scoreBefore(rival);
      const weights = competes ? GAIN.competing : GAIN.pseudoexon;
      const logit =
        weights.base +
        weights.strength * site.score +
        weights.rise * Math.log(rise) +
        weights.other * Math.max(0, other ?? 0);
      return effect(`${kind}_gain`, logit, was, site.score);
    });
  }

  /** The best site for the other end of a pseudoexon. The new site lies `offset` bases from the change. */
  private partnerScore(consequence: TranscriptConsequence, kind: SiteKind, offset: number): number | null {
    const { min, max } = PSEUDOEXON_LENGTH;
    const wide = this.window(consequence, max + MOTIF_REACH.acceptor.before);
    const at = wide.start + offset;
    const partners =
      kind === 'donor'
        ? wide.candidates('acceptor', wide.alt, at - max, at - min)
        : wide.candidates('donor', wide.alt, at + min, at + max);
    return wide.isKnown ? (partners[0]?.score ?? null) : null;
  }
}
