import type { ReactNode } from 'react';
import type { VariantDetail } from '../../api/variants/schemas.js';
import type { Variant } from '../../client/variants.js';
import { Badge, Unknown } from '../ui/badges.js';
import { consequenceName, count, withoutAccession, words } from '../ui/format.js';
import { Section, Table } from '../ui/layout.js';
import { Consequence } from '../variants/cells.js';

export function Transcripts({ transcripts }: Pick<VariantDetail, 'transcripts'>): ReactNode {
  return (
    <Section title="Transcripts">
      {transcripts === null && <Unknown>not looked up</Unknown>}
      {transcripts?.length === 0 && <p className="muted">The reference data has no transcript here.</p>}
      {!!transcripts?.length && (
        <Table
          rows={transcripts}
          columns={{
            Transcript: ({ transcript, partner_transcript, gene, biotype, mane, shown }) => (
              <>
                <span className={shown ? 'strong' : undefined}>{transcript}</span>{' '}
                {mane && <Badge tone="accent">MANE {words(mane)}</Badge>}
                <small>{[gene, words(biotype), partner_transcript].filter(Boolean).join(' · ')}</small>
              </>
            ),
            Consequence: (transcript) => (
              <>
                <Consequence {...transcript} />
                <small>
                  {transcript.exon && `exon ${transcript.exon} `}
                  {transcript.intron && `intron ${transcript.intron}`}
                  {transcript.distance !== null && `${count(transcript.distance)} bp away`}
                </small>
              </>
            ),
            Change: ({ hgvsc, hgvsp }) => (
              <span className="breakable">
                {hgvsc && withoutAccession(hgvsc)}
                <small>{hgvsp && withoutAccession(hgvsp)}</small>
              </span>
            ),
          }}
        />
      )}
    </Section>
  );
}

/** The shown transcript is the one that is worst hit, and need not be the one that a report would use. */
export function IsoformNotice({ transcripts }: Pick<VariantDetail, 'transcripts'>): ReactNode {
  const shown = transcripts?.find((one) => one.shown);
  const main = transcripts?.find(({ mane, gene }) => mane === 'select' && gene === shown?.gene);
  if (!shown || !main || shown.mane) return null;
  const names = [
    main.partner_hgvsc ?? main.hgvsc ?? main.transcript,
    main.hgvsp && withoutAccession(main.hgvsp),
  ];
  return (
    <p className="notice caution">
      These names are on another isoform. On MANE Select it is {names.filter(Boolean).join(' ')}:{' '}
      {main.consequence.map(consequenceName).join(', ')}.
    </p>
  );
}

export function JointEffects({ effects }: { effects: Variant['joint_effects'] }): ReactNode {
  return effects?.map(({ sample, phase, consequence, hgvsp }, index) => (
    <p key={index} className="notice caution">
      {sample} has another allele in this codon, {phase === 'cis' ? 'on the same copy' : 'of unknown phase'}.
      Together they give: {consequence.map(consequenceName).join(', ')} {hgvsp}
    </p>
  ));
}
