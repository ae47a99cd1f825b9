import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Facets } from '../../api/variants/schemas.js';
import type { GenePanel } from '../../api/workbench/saved-routes.js';
import { withQuery } from '../../client/connection.js';
import { useApi } from '../app/requests.js';
import { intakeLink, type Scope } from '../app/scope.js';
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

export function FilterPanel({ scope }: { scope: Scope }): ReactNode {
  const filter = useFilter();
  const path = `${scope.path}/variants/facets`;
  const counted = { path, facets: useApi<Facets>(withQuery(path, filter)).data };
  const panels = useApi<{ panels: GenePanel[] }>('/api/panels').data?.panels ?? [];
  const { samples, hasPedigree, isSomatic } = scope;
  return (
    <aside className="filter-panel" aria-label="Filters">
      <SavedFilters hasPedigree={hasPedigree} />
      <Group title="Where" open>
        <TextFilter name="gene" placeholder="symbols" />
        <ChoiceFilter name="panel" options={panels.map(({ name }) => name)} />
        {filter.gene && filter.panel && (
          <p className="notice caution">The list has the panel's genes and the typed genes together.</p>
        )}
        <TextFilter name="region" placeholder="17:100-900" />
      </Group>
      {(samples.length > 1 || hasPedigree) && (
        <Group title={isSomatic ? 'Samples' : 'Family'} open>
          <ChoiceFilter name="sample" options={samples} />
          {hasPedigree && <ChoiceFilter name="inheritance" options={INHERITANCE} />}
          {filter.inheritance && (
            <FlagFilter name="keep_missing_calls" byDefault={filter.inheritance !== 'de_novo'} />
          )}
          {!hasPedigree && !isSomatic && (
            <Link to={intakeLink(scope)}>Add a pedigree to filter by inheritance</Link>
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
      {scope.jobs.some((job) => job.sv_annotation) && (
        <Group title="Structural variants">
          <FacetFilter name="sv_type" {...counted} />
          <ChoiceFilter name="min_sv_rank" options={['1', '2', '3', '4', '5']} />
          <TextFilter name="min_sv_length" />
        </Group>
      )}
    </aside>
  );
}
