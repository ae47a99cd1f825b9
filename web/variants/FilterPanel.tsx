import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { Facets } from '../../api/variants/schemas.js';
import type { GenePanel } from '../../api/workbench/saved-routes.js';
import { withQuery } from '../../client/connection.js';
import { useApi } from '../app/requests.js';
import { intakeLink, type Scope } from '../app/scope.js';
import { useSession } from '../app/session.js';
import { TAGS } from '../notes/tags.js';
import { capitalized, consequenceName, words } from '../ui/format.js';
import { CLINVAR_CLASSES, type ClinvarClass } from './cells.js';
import { scoreFields } from './columns.js';
import { ChoiceFilter, FacetFilter, FlagFilter, TextFilter } from './filter-controls.js';
import { useFilter } from './filters.js';
import { RegionFile } from './RegionFile.js';
import { SavedFilters } from './SavedFilters.js';

const INHERITANCE = {
  de_novo: 'de novo',
  homozygous_recessive: 'homozygous recessive',
  compound_heterozygous: 'compound heterozygous',
  x_linked: 'X-linked',
  dominant: 'dominant',
};

const TAG_NAMES = Object.fromEntries(TAGS.map((tag) => [tag, words(tag)]));

type Control = (name: string) => ReactNode;

interface Group {
  title: string;
  open?: boolean;
  hidden?: boolean;
  /** By the filter's name. False where it does not apply just now. */
  controls: Record<string, Control | false>;
  note?: ReactNode;
}

const text =
  (placeholder?: string): Control =>
  (name) => <TextFilter name={name} placeholder={placeholder} />;
const choice =
  (options: string[] | Record<string, string>, blank?: string): Control =>
  (name) => <ChoiceFilter {...{ name, options, blank }} />;
const flag =
  (byDefault = false): Control =>
  (name) => <FlagFilter name={name} byDefault={byDefault} />;
const textBoxes = (...names: string[]): Group['controls'] =>
  Object.fromEntries(names.map((name) => [name, text()]));

function useGroups(scope: Scope): Group[] {
  const { samples, hasPedigree, isSomatic, jobs } = scope;
  const { fields } = useSession();
  const filter = useFilter();
  const path = `${scope.path}/variants/facets`;
  const facets = useApi<Facets>(withQuery(path, filter)).data;
  const panels = useApi<{ panels: GenePanel[] }>('/api/panels').data?.panels ?? [];
  const facet =
    (labelOf?: (value: string) => string, order?: string[]): Control =>
    (name) => <FacetFilter name={name as keyof Facets['facets']} {...{ path, facets, labelOf, order }} />;
  return [
    {
      title: 'Where',
      open: true,
      controls: {
        gene: text('symbols'),
        panel: choice(panels.map(({ name }) => name)),
        region: text('17:100-900'),
        id: text('rs…'),
      },
      note: (
        <>
          {filter.gene && filter.panel && (
            <p className="notice caution">The list has the panel's genes and the typed genes together.</p>
          )}
          <RegionFile />
        </>
      ),
    },
    {
      title: isSomatic ? 'Samples' : 'Family',
      open: true,
      hidden: samples.length < 2 && !hasPedigree,
      controls: {
        sample: choice(samples),
        inheritance: hasPedigree && choice(INHERITANCE),
        keep_missing_calls: 'inheritance' in filter && flag(filter.inheritance !== 'de_novo'),
      },
      note: !hasPedigree && !isSomatic && (
        <Link to={intakeLink(scope)}>Add a pedigree to filter by inheritance</Link>
      ),
    },
    {
      title: 'Population',
      open: true,
      controls: { max_af: text('any'), max_homozygotes: text('any'), keep_clinvar_pathogenic: flag(true) },
    },
    {
      title: 'Impact',
      open: true,
      controls: {
        impact: facet((impact) => capitalized(impact.toLowerCase()), ['HIGH', 'MODERATE', 'LOW', 'MODIFIER']),
      },
    },
    {
      title: 'ClinVar',
      open: true,
      controls: {
        clinvar: facet(
          (name) => CLINVAR_CLASSES[name as ClinvarClass]?.[0] ?? name,
          Object.keys(CLINVAR_CLASSES),
        ),
        min_clinvar_stars: choice(['1', '2', '3', '4']),
      },
    },
    {
      title: 'Tags and notes',
      open: true,
      hidden: !scope.owner.case_id,
      controls: {
        tag: choice(TAG_NAMES),
        without_tag: choice({ ...TAG_NAMES, 'artefact,excluded': 'artefact or excluded' }, 'none'),
        has_note: flag(),
      },
    },
    {
      title: 'Consequence',
      controls: { consequence: facet(consequenceName), annotated: choice({ true: 'yes', false: 'no' }) },
    },
    { title: 'Commonest genes', controls: { gene: facet(String) } },
    {
      title: 'Scores',
      controls: textBoxes(...scoreFields(fields).flatMap(({ filters }) => filters), 'max_sift'),
    },
    {
      title: 'Calls',
      controls: {
        zygosity: facet(),
        pass_only: flag(),
        ...textBoxes('min_qual', 'min_depth', ...fields.call_fields.flatMap(({ filters }) => filters)),
      },
    },
    {
      title: 'Structural variants',
      hidden: !jobs.some((job) => job.sv_annotation),
      controls: { sv_type: facet(), min_sv_rank: choice(['1', '2', '3', '4', '5']), min_sv_length: text() },
    },
  ];
}

/** A filter that the API declares, and that no group has a control for, gets a text box at the end. */
export function FilterPanel({ scope }: { scope: Scope }): ReactNode {
  const groups = useGroups(scope);
  const others = useSession()
    .fields.filters.map(({ name }) => name)
    .filter((name) => name !== 'saved_filter' && !groups.some(({ controls }) => name in controls));
  const all: Group[] = [
    ...groups,
    { title: 'More', hidden: others.length === 0, controls: textBoxes(...others) },
  ];
  return (
    <aside className="filter-panel" aria-label="Filters">
      <SavedFilters hasPedigree={scope.hasPedigree} />
      {all.map(
        ({ title, open, hidden, controls, note }) =>
          !hidden && (
            <details key={title} open={open}>
              <summary>{title}</summary>
              {Object.entries(controls).map(([name, control]) => (
                <Fragment key={name}>{control && control(name)}</Fragment>
              ))}
              {note}
            </details>
          ),
      )}
    </aside>
  );
}
