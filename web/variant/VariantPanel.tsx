import { lazy, type ReactNode, Suspense, useState } from 'react';
import { Link } from 'react-router';
import type { JobView } from '../../api/jobs/schemas.js';
import type { VariantDetail } from '../../api/variants/schemas.js';
import type { Variant } from '../../client/variants.js';
import { jobPath } from '../../client/jobs.js';
import { useApi } from '../app/requests.js';
import { type Scope, tabLink, rowOfKey } from '../app/scope.js';
import { VariantNotes } from '../notes/VariantNotes.js';
import { alleleName } from '../ui/format.js';
import { Dialog, Facts } from '../ui/layout.js';
import { Empty, Loaded, Loading, Warnings } from '../ui/notices.js';
import { CallFlags, isShownAsSmall, placeOf, titleOf } from '../variants/cells.js';
import { Calls, RecordFields } from './Calls.js';
import { Diseases } from './Diseases.js';
import { OutsideLinks } from './OutsideLinks.js';
import { SeenBeforeSection } from './SeenBeforeSection.js';
import { Clinvar, Population, Scores } from './sources.js';
import { Structural } from './Structural.js';
import { SvSignOff, UNRANKED } from './SvSignOff.js';
import { IsoformNotice, JointEffects, Transcripts } from './Transcripts.js';

const ReadsViewer = lazy(() => import('./ReadsViewer.js'));

export function VariantPanel({
  scope,
  rowKey,
  onClose,
}: {
  scope: Scope;
  rowKey: string;
  onClose: () => void;
}): ReactNode {
  const { job, rowId } = rowOfKey(scope, rowKey);
  return (
    <aside className="variant-panel" aria-label="Variant">
      <button className="close" onClick={onClose}>
        Close
      </button>
      {job ? (
        <OpenVariant scope={scope} job={job} rowId={rowId} />
      ) : (
        <Empty title="This variant's job is no longer in use">Find the variant in the list.</Empty>
      )}
    </aside>
  );
}

function OpenVariant({ scope, job, rowId }: { scope: Scope; job: JobView; rowId: number }): ReactNode {
  const path = `${jobPath(job.job_id)}/variants/${rowId}`;
  const resource = useApi<VariantDetail>(path);
  return (
    <Loaded from={resource}>
      {(detail) => (
        <>
          <Identity scope={scope} job={job} detail={detail} />
          <Calls variant={detail.variant} />
          {scope.owner.case_id && <VariantNotes scope={scope} row={{ job_id: job.job_id, row_id: rowId }} />}
          {isShownAsSmall(detail.variant) && detail.variant.gene && (
            <Diseases gene={detail.variant.gene} assembly={job.assembly} />
          )}
          {detail.variant.sv && (
            <Structural
              sv={detail.variant.sv}
              chrom={detail.variant.chrom!}
              allGenes={detail.variant.genes ?? []}
            >
              <SvSignOff scope={scope} variantPath={path} rank={detail.variant.sv.rank} />
            </Structural>
          )}
          {UNRANKED.includes(detail.variant.not_annotated?.code) && (
            <SvSignOff scope={scope} variantPath={path} rank={null} />
          )}
          {isShownAsSmall(detail.variant) && (
            <>
              <Clinvar detail={detail} />
              <Population detail={detail} />
              {(job.enable_pathogenicity_scoring || detail.variant.sift) && (
                <Scores variant={detail.variant} />
              )}
              <Transcripts transcripts={detail.transcripts} />
            </>
          )}
          <SeenBeforeSection variantPath={path} />
          <RecordFields detail={detail} />
        </>
      )}
    </Loaded>
  );
}

function Identity({ scope, job, detail }: { scope: Scope; job: JobView; detail: VariantDetail }): ReactNode {
  const { variant, hgvsg, warnings } = detail;
  const isSmallVariant = isShownAsSmall(variant) && /^[ACGT]+$/i.test(variant.alt ?? '');
  return (
    <header className="stack">
      <h2 className="title">
        {titleOf(variant)} <CallFlags variant={variant} />
      </h2>
      <Facts
        facts={{
          [job.assembly]: placeOf(variant),
          Transcript: variant.hgvsc,
          Protein: variant.hgvsp,
          'MANE partner': variant.partner_hgvsc,
          Genome: hgvsg,
          ID: variant.id,
          ...variant.tracks,
        }}
      />
      <Warnings warnings={warnings} />
      {variant.not_annotated && (
        <p className="notice caution">Not annotated: {variant.not_annotated.detail}</p>
      )}
      {variant.has_sequence === false && (
        <p className="notice caution">
          The reference data lacks the bases here, so only the gene model speaks.
        </p>
      )}
      <IsoformNotice transcripts={detail.transcripts} />
      <JointEffects effects={variant.joint_effects} />
      <div className="row">
        {isSmallVariant && (
          <Link
            className="button primary"
            to={tabLink(scope, 'classifications', { variant: alleleName(variant) })}
          >
            {variant.sv ? 'Classify as a sequence variant' : 'Classify'}
          </Link>
        )}
        {variant.pos !== null && job.reference && <ReadsButton job={job} variant={variant} />}
        <OutsideLinks job={job} variant={variant} />
      </div>
    </header>
  );
}

function ReadsButton({ job, variant }: { job: JobView; variant: Variant }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const hasReads = job.files.some(({ kind }) => kind === 'alignment');
  return (
    <>
      <button onClick={() => setOpen(true)}>{hasReads ? 'Show the reads' : 'Show in the genome'}</button>
      {isOpen && (
        <Dialog wide title={titleOf(variant)} onClose={() => setOpen(false)}>
          {!hasReads && <p className="muted">This job began from variants, so it has no reads.</p>}
          <Suspense fallback={<Loading />}>
            <ReadsViewer job={job} variant={variant} />
          </Suspense>
        </Dialog>
      )}
    </>
  );
}
