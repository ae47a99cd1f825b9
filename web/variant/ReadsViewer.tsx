import igv from 'igv';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { GenomeRegion } from '../../api/genome/routes.js';
import type { JobView } from '../../api/jobs/schemas.js';
import { withQuery } from '../../client/connection.js';
import { jobPath } from '../../client/jobs.js';
import type { Variant } from '../../client/variants.js';
import type { Span } from '../../genomics/reference/genome.js';
import { useApi } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { regionName } from '../ui/format.js';
import { ErrorNotice, Loaded } from '../ui/notices.js';
import { igvConfig } from './igv-config.js';

const LOADED_EACH_SIDE = 25_000;

export default function ReadsViewer({ job, variant }: { job: JobView; variant: Variant }): ReactNode {
  const pos = variant.pos!;
  const shown = variant.sv && variant.sv.end < pos + LOADED_EACH_SIDE ? variant.sv : { start: pos, end: pos };
  const around = {
    chrom: variant.chrom,
    start: Math.max(1, pos - LOADED_EACH_SIDE),
    end: pos + LOADED_EACH_SIDE,
  };
  const region = useApi<GenomeRegion>(withQuery(`${jobPath(job.job_id)}/genome`, around));
  return <Loaded from={region}>{(data) => <GenomeBrowser job={job} region={data} shown={shown} />}</Loaded>;
}

function GenomeBrowser({
  job,
  region,
  shown,
}: {
  job: JobView;
  region: GenomeRegion;
  shown: Span;
}): ReactNode {
  const { apiKey } = useSession();
  const container = useRef<HTMLDivElement>(null);
  const [error, setError] = useState<unknown>(null);
  useEffect(() => {
    const created = igv.createBrowser(container.current!, igvConfig(job, region, shown, apiKey));
    created.catch(setError);
    return () => void created.then(igv.removeBrowser, () => {});
  }, [region]);
  return (
    <>
      <ErrorNotice error={error} />
      <div ref={container} />
      <p className="muted">Genes and mismatches are drawn only within {regionName(region)}.</p>
    </>
  );
}
