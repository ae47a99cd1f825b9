import { type Parameters, usePlace } from '../app/location.js';
import { useSession } from '../app/session.js';
import { words } from '../ui/format.js';

/** The URL holds the filters under the API's own names, so that it refuses a misspelt one. */
export function useFilter(): Parameters {
  const { sort, open, ...filter } = usePlace().query;
  return filter;
}

export function useFilterLabel(name: string): string {
  return useSession().fields.filters.find((filter) => filter.name === name)?.label ?? name;
}

/** Their values are the API's codes. Those of the others are the user's own text. */
const CODED = ['consequence', 'clinvar', 'zygosity', 'inheritance', 'tag', 'without_tag'];

/** Such as `Frequency ≤ 0.01`. */
export function FilterText({ name, value }: { name: string; value: unknown }): string {
  const label = useFilterLabel(name);
  const text = CODED.includes(name) ? words(String(value)) : String(value);
  return `${label}${/[≤≥]$/.test(label) ? '' : ':'} ${text.replace(/,(?!\d{3})/g, ', ')}`;
}
