import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { JobView } from '../../api/jobs/schemas.js';
import type { Facets } from '../../api/variants/schemas.js';
import type { GenePanel } from '../../api/workbench/saved-routes.js';
import type { CaseView } from '../../api/workbench/schemas.js';
import { withQuery } from '../../client/connection.js';
import { jobPath } from '../../client/jobs.js';
import { jobLink } from '../app/location.js';
import { useApi } from '../app/requests.js';
import { capitalized, consequenceName } from '../ui/format.js';
import { CLINVAR_CLASSES, type ClinvarClass } from './cells.js';
import { ChoiceFilter, FacetFilter, FlagFilter, TextFilter } from './filter-controls.js';
import { useFilter } from './filters.js';
import { SavedFilters } from './SavedFilters.js';

const INHERITANCE = {
  de_novo: 'de novo',
  homozygous_recessive: 'homozygous recessive',
  compound_heterozygous: 'compound heterozygous',
  x_linked: 'X-linked',
  dominant: 'dominant',
};

function Group({ title, open, children }: { title: string; open?: boolean; children: ReactNode }): ReactNode {
  return (
    <details open={open}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

export function FilterPanel({ job, pedigree }: { job: JobView; pedigree?: CaseView['pedigree'] }): ReactNode {
  const filter = useFilter();
  const path = `${jobPath(job.job_id)}/variants/facets`;
  const counted = { path, facets: useApi<Facets>(withQuery(path, filter)).data };
  const panels = useApi<{ panels: GenePanel[] }>('/api/panels').data?.panels ?? [];
  const isSomatic = job.samples.some(({ role }) => role !== null);
  return (
    <aside className="filter-panel" aria-label="Filters">
      <SavedFilters />
      <Group title="Where" open>
        <TextFilter name="gene" placeholder="symbols" />
        <ChoiceFilter name="panel" options={panels.map(({ name }) => name)} />
        <TextFilter name="region" placeholder="17:100-900" />
      </Group>
      {(job.samples.length > 1 || pedigree) && (
        <Group title={isSomatic ? 'Samples' : 'Family'} open>
          <ChoiceFilter name="sample" options={job.samples.map(({ name }) => name)} />
          {pedigree && <ChoiceFilter name="inheritance" options={INHERITANCE} />}
          {filter.inheritance && (
            <FlagFilter name="keep_missing_calls" byDefault={filter.inheritance !== 'de_novo'} />
          )}
          {pedigree === null && !isSomatic && (
            <Link to={jobLink(job.job_id, 'case')}>Add a pedigree to filter by inheritance</Link>
          )}
        </Group>
      )}
      <Group title="Population" open>
        <TextFilter name="max_af" placeholder="any" />
        <TextFilter name="max_homozygotes" placeholder="any" />
        <FlagFilter name="keep_clinvar_pathogenic" byDefault />
      </Group>
      <Group title="Impact" open>
        <FacetFilter
          name="impact"
          {...counted}
          order={['HIGH', 'MODERATE', 'LOW', 'MODIFIER']}
          labelOf={(impact) => capitalized(impact.toLowerCase())}
        />
      </Group>
      <Group title="ClinVar" open>
        <FacetFilter
          name="clinvar"
          {...counted}
          order={Object.keys(CLINVAR_CLASSES)}
          labelOf={(name) => CLINVAR_CLASSES[name as ClinvarClass]?.[0] ?? name}
        />
        <ChoiceFilter name="min_clinvar_stars" options={['1', '2', '3', '4']} />
      </Group>
      <Group title="Consequence">
        <FacetFilter name="consequence" {...counted} labelOf={consequenceName} />
        <ChoiceFilter name="annotated" options={{ true: 'yes', false: 'no' }} />
      </Group>
      <Group title="Commonest genes">
        <FacetFilter name="gene" {...counted} labelOf={String} />
      </Group>
      <Group title="Scores">
        <TextFilter name="min_alphamissense" />
        <TextFilter name="min_revel" />
        <TextFilter name="min_spliceai" />
        <TextFilter name="max_sift" />
      </Group>
      <Group title="Calls">
        <FacetFilter name="zygosity" {...counted} />
        <FlagFilter name="pass_only" />
        <TextFilter name="min_qual" />
        <TextFilter name="min_depth" />
        <TextFilter name="min_gq" />
        <TextFilter name="min_allele_fraction" />
        <TextFilter name="max_allele_fraction" />
      </Group>
      {job.sv_annotation && (
        <Group title="Structural variants">
          <FacetFilter name="sv_type" {...counted} />
          <ChoiceFilter name="min_sv_rank" options={['1', '2', '3', '4', '5']} />
          <TextFilter name="min_sv_length" />
        </Group>
      )}
    </aside>
  );
}
